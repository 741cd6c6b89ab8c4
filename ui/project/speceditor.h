#pragma once

#include "base/result.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace sortie::ui {

class Banner;
class SpecDocument;

/// The form beside the YAML, with what concerns the file: saving, undoing and changes on disk.
class SpecEditor : public QWidget {
    Q_OBJECT

public:
    explicit SpecEditor(SpecDocument *document, QWidget *parent = nullptr);

signals:
    void failed(const sortie::Error &error);

private:
    QLayout *makeToolBar();
    void showState();
    void save();

    SpecDocument *m_document;
    Banner *m_disk;
    QLabel *m_fileName;
    QLabel *m_unsaved;
    QPushButton *m_save;
    QPushButton *m_keep;
};

} // namespace sortie::ui
