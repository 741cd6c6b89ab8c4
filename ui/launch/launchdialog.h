#pragma once

#include "widgets/dialog.h"
#include "workflows/tracking/tracker.h"

namespace sortie::ui {

class CommandView;
class DotenvBanner;
class GpuChoice;
class ParamsForm;
class ProjectPage;
class SweepForm;
class TargetPicker;
class UploadPreview;

/// The review before a launch: where, with which parameters, and what will be uploaded and downloaded.
class LaunchDialog : public Dialog {
    Q_OBJECT

public:
    /// It launches the project that is open, and saved, on `project`. An empty `target` is the one last used
    /// for it.
    LaunchDialog(core::Tracker &tracker, ProjectPage &project, const QString &target,
                 const spec::ParamValues &params, QWidget *parent);

    void accept() override;

signals:
    /// It closed, because the user wants to look for a GPU first.
    void offersRequested();

private:
    QWidget *makeSettings();
    /// The project's, with the GPUs that were chosen here.
    [[nodiscard]] spec::LoadedSpec chosenSpec() const;
    void makePlan();
    void proposeShare();
    void showPlan(Result<core::Plan> plan);
    void addInput(const QString &path);
    void acceptOffer();
    void showCommand();
    void updateButton();

    core::Tracker &m_tracker;
    ProjectPage &m_project;
    std::shared_ptr<const core::Plan> m_plan;
    TargetPicker *m_picker;
    GpuChoice *m_gpus;
    ParamsForm *m_params;
    SweepForm *m_sweep;
    DotenvBanner *m_dotenv;
    UploadPreview *m_preview;
    CommandView *m_command;
    Background m_planning;
};

} // namespace sortie::ui
