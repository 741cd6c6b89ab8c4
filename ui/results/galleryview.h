#pragma once

#include "support/background.h"

#include <QWidget>

class QListView;
class QStackedWidget;

namespace sortie::ui {

class ElidedLabel;
class EmptyState;
class GalleryList;
class ImageView;

/// Images that are a job's result in themselves, such as heat maps or plots: no model is run on them.
class GalleryView : public QWidget {
    Q_OBJECT

public:
    explicit GalleryView(QWidget *parent = nullptr);

    void setImages(const QString &title, const QStringList &paths);
    [[nodiscard]] bool isEmpty() const;
    /// The file of the large image, once that has been read.
    [[nodiscard]] QString shownPath() const { return m_shownPath; }

signals:
    void closed();

private:
    QLayout *makeHeader();
    [[nodiscard]] QString currentPath() const;
    void showCurrent();

    GalleryList *m_images;
    QListView *m_list;
    ImageView *m_view;
    EmptyState *m_failure;
    QStackedWidget *m_stage;
    ElidedLabel *m_title;
    ElidedLabel *m_caption;
    QString m_shownPath;
    Background m_reading;
};

} // namespace sortie::ui
