#pragma once

#include "base/result.h"
#include "support/background.h"

#include <QDialog>

class QLineEdit;
class QVBoxLayout;

namespace sortie::ui {

class Banner;

/// What the dialogs that make a project share: a heading, the choice of a folder, and making the project
/// there. Once one is accepted, projectFolder() is ready to be opened.
class ProjectDialog : public QDialog {
    Q_OBJECT

public:
    /// Absolute; empty while the field holds no full path.
    [[nodiscard]] QString projectFolder() const;
    void setProjectFolder(const QString &folder);

signals:
    /// Comes just before the dialog is accepted.
    void projectReady(const QString &folder);

protected:
    using Creation = std::function<Result<void>()>;

    ProjectDialog(const QString &title, const QString &explanation, QWidget *parent);

    void setBody(QWidget *body);
    [[nodiscard]] Banner *banner() const { return m_banner; }
    /// Names the main button and gives it its work, which runs off the window's thread. Null disables it.
    void setCreation(const QString &buttonText, Creation creation);
    /// Fills in the folder, unless the user has chosen one.
    void suggestFolder(const QString &folder);
    virtual void folderChanged() = 0;

    /// A folder below the home folder that does not exist yet.
    static QString unusedFolder(const QString &name);

private:
    void browse();
    void createProject();

    QVBoxLayout *m_column = nullptr;
    QLineEdit *m_folder;
    Banner *m_banner;
    QPushButton *m_create;
    bool m_isFolderChosen = false;
    Creation m_creation;
    Background m_creating;
};

} // namespace sortie::ui
