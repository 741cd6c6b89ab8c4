#pragma once

#include "charts/run.h"
#include "workflows/tracking/tracker.h"

#include <QComboBox>

namespace sortie::ui {

class MergedLogFile;

/// Chooses which of a job's nodes the tabs show: all of them, or one. It hides for a job on one node.
class RankPicker : public QComboBox {
    Q_OBJECT

public:
    explicit RankPicker(core::Tracker &tracker, QWidget *parent = nullptr);
    ~RankPicker() override;

    /// Call it again whenever the job, or one of its followers, changes.
    void showJob(const core::TrackedJob &job);

    /// The chosen node, or `job` where that is all of them.
    [[nodiscard]] const core::TrackedJob &chosen(const core::TrackedJob &job) const;
    const core::TrackedJob &chosen(core::TrackedJob &&job) const = delete;
    [[nodiscard]] QString logPath() const;
    /// For all nodes: those that have such a file, overlaid.
    [[nodiscard]] QList<CurvesRun> runs(const core::TrackedJob &job, protocol::JournalFile file) const;

private:
    [[nodiscard]] QString chosenId() const;

    core::Tracker &m_tracker;
    QString m_id;
    std::unique_ptr<MergedLogFile> m_merged; ///< While all of several nodes are chosen.
};

} // namespace sortie::ui
