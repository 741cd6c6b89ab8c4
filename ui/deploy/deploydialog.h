#pragma once

#include "widgets/dialog.h"
#include "workflows/deploy/serviceplan.h"
#include "workflows/tracking/tracker.h"

class QComboBox;
class QLabel;
class QLineEdit;

namespace sortie::ui {

class CommandView;
class TargetPicker;

/// The review before a deployment: which version, where, and with which caps.
class DeployDialog : public Dialog {
    Q_OBJECT

public:
    /// An empty `name` is that of the version's project. There must be a version.
    DeployDialog(core::Tracker &tracker, const QString &versionId, const QString &name, QWidget *parent);

    void accept() override;

private:
    QWidget *makeSettings();
    [[nodiscard]] const versions::Version &version() const;
    [[nodiscard]] QString name() const;
    /// The job that the new one takes over from.
    [[nodiscard]] std::optional<store::Job> replaced() const;
    [[nodiscard]] QString usualTarget() const;
    [[nodiscard]] Result<core::ServiceOptions> options() const;
    [[nodiscard]] core::Planner planner() const;
    void showVersion();
    void chooseProject();
    void planSoon();
    void makePlan();
    void showPlan(Result<core::Plan> plan);
    void updateButton();

    core::Tracker &m_tracker;
    QList<versions::Version> m_versions;
    QString m_plannedTarget;
    QComboBox *m_version;
    QComboBox *m_code;
    QComboBox *m_device;
    QLineEdit *m_name;
    QLineEdit *m_port;
    QLineEdit *m_budget;
    QLineEdit *m_hours;
    QLabel *m_note;
    CommandView *m_command;
    TargetPicker *m_picker = nullptr;
    QTimer m_typing;
    Background m_planning;
};

} // namespace sortie::ui
