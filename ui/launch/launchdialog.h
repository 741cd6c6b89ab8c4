#pragma once

#include "app/review.h"
#include "app/tracker.h"
#include "widgets/dialog.h"

class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;

namespace sortie::ui {

class ParamsForm;
class ProjectPage;
class UploadPreview;

/// The review before a launch: where, with which parameters, and what will be uploaded and downloaded.
class LaunchDialog : public Dialog {
    Q_OBJECT

public:
    /// It launches the project that is open, and saved, on `project`. An empty `target` is the one last used
    /// for it.
    LaunchDialog(app::Tracker &tracker, ProjectPage &project, const QString &target,
                 const spec::ParamValues &params, QWidget *parent);

    void accept() override;

private:
    struct Outlook;

    QWidget *makeSettings();
    void listTargets(const QString &chosen);
    void addHost();
    [[nodiscard]] QString target() const;
    void makePlan();
    void checkMachine();
    void showOutlook(const Result<Outlook> &outlook);
    void askForSecrets(const QStringList &names);
    void addInput(const QString &path);
    void updateButton();

    app::Tracker &m_tracker;
    ProjectPage &m_project;
    std::shared_ptr<const app::Plan> m_plan;
    bool m_machineIsReady = false;
    QComboBox *m_target;
    QLabel *m_machine;
    QLabel *m_environment;
    Banner *m_warnings;
    ParamsForm *m_params;
    QFormLayout *m_secretsForm;
    QMap<QString, QLineEdit *> m_secrets;
    UploadPreview *m_preview;
    Background m_planning;
    Background m_checking;
    Background m_keeping;
};

} // namespace sortie::ui
