#pragma once

#include "newproject/projectdialog.h"

class QListWidget;

namespace sortie::ui {

/// Starts a project from a template, and says beforehand what it found in the folder and what it will write.
class NewProjectDialog : public ProjectDialog {
    Q_OBJECT

public:
    explicit NewProjectDialog(QWidget *parent = nullptr);

    /// By its name in starters::templates().
    void selectTemplate(const QString &name);

protected:
    void folderChanged() override;

private:
    struct Outlook;

    void showOutlook(const Outlook &outlook);
    [[nodiscard]] QString templateName() const;

    QListWidget *m_templates;
    Background m_looking;
};

} // namespace sortie::ui
