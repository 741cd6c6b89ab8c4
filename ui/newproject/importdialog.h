#pragma once

#include "newproject/projectdialog.h"
#include "starters/import.h"

class QLabel;
class QListWidget;
class QPlainTextEdit;

namespace sortie::ui {

/// Converts another launcher's job as it is pasted, dropped or opened, shows the spec beside it with what
/// could not be carried over, and saves that spec in a folder.
class ImportDialog : public ProjectDialog {
    Q_OBJECT

public:
    explicit ImportDialog(QWidget *parent = nullptr);

    /// Also suggests the file's folder for the project, since its code is likely to be there.
    void openFile(const QString &path);
    void setSourceText(const QString &text);

protected:
    void folderChanged() override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    QWidget *makeBody();
    void convert();
    void showConversion(const Result<starters::Imported> &imported);

    QPlainTextEdit *m_source;
    QPlainTextEdit *m_spec;
    QLabel *m_sourceTitle;
    QLabel *m_notesTitle;
    QListWidget *m_notes;
    Background m_reading;
    Background m_converting;
};

} // namespace sortie::ui
