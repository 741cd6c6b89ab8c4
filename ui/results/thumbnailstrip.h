#pragma once

#include <QListView>

namespace sortie::ui {

class ImageList;

/// One row of thumbnails, each with its boxes and a count.
class ThumbnailStrip : public QListView {
public:
    explicit ThumbnailStrip(ImageList *list);

protected:
    void wheelEvent(QWheelEvent *event) override;
};

} // namespace sortie::ui
