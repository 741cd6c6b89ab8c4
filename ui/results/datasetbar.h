#pragma once

#include <QWidget>

class QComboBox;
class QLabel;

namespace sortie::ui {

class ImageSources;

/// Says which part of a dataset is open, and lets the user choose another. It is hidden while there is none.
class DatasetBar : public QWidget {
    Q_OBJECT

public:
    explicit DatasetBar(ImageSources *sources);

private:
    void showChoice();

    ImageSources *m_sources;
    QComboBox *m_split;
    QLabel *m_folders;
};

} // namespace sortie::ui
