#include "jobs/rankpicker.h"

#include "jobs/jobwording.h"
#include "jobs/mergedlog.h"
#include "platform/files.h"
#include "protocol/ranks.h"
#include "store/localfiles.h"
#include "support/text.h"
#include "theme/icons.h"

#include <QTemporaryFile>

namespace sortie::ui {

using core::TrackedJob;

/// Keeps a merged log in a file, which the log's view follows like any other.
class MergedLogFile : public QObject {
public:
    explicit MergedLogFile(const store::Job &job) : m_work(std::make_shared<Work>(jobs::MergedLog::of(job)))
    {
        m_work->file.setFileTemplate(jobs::jobFolder(job.id) + "/merged-XXXXXX.log");
        m_path =
            m_work->file.open() ? m_work->file.fileName() : jobs::journalPath(job.id, protocol::OutputFile);
        m_pause.setSingleShot(true);
        connect(&m_pause, &QTimer::timeout, this, &MergedLogFile::append);
        append();
    }

    [[nodiscard]] const QString &path() const { return m_path; }

private:
    struct Work {
        explicit Work(jobs::MergedLog merged) : log(std::move(merged)) {}

        jobs::MergedLog log;
        QTemporaryFile file;
    };

    void append()
    {
        m_appending.run(
            [work = m_work](const std::stop_token &stop) -> Result<void> {
                for (std::string bytes; !stop.stop_requested() && !(bytes = work->log.read(false)).empty();)
                    SORTIE_TRY(writeAll(work->file.handle(), bytes, "the merged log"));
                return {};
            },
            [this](const Result<void> &appended) {
                logIfFailed(appended);
                m_pause.start(200);
            });
    }

    std::shared_ptr<Work> m_work;
    QString m_path;
    QTimer m_pause;
    Background m_appending;
};

constexpr int mostOverlaid = 8;

static QString idOf(const QString &leader, int rank)
{
    return toQt(protocol::idOfRank(leader.toStdString(), rank));
}

RankPicker::RankPicker(core::Tracker &tracker, QWidget *parent) : QComboBox(parent), m_tracker(tracker)
{
    setObjectName("jobRank");
    setAccessibleName(tr("Node"));
    setSizeAdjustPolicy(QComboBox::AdjustToContents);
    setMaximumWidth(320);
    hide();
}

RankPicker::~RankPicker() = default;

void RankPicker::showJob(const TrackedJob &job)
{
    const int nodes = job.isFollower() ? 1 : job.request.node.count;
    if (std::exchange(m_id, job.id) != job.id) {
        const QSignalBlocker quiet(this);
        m_merged.reset();
        clear();
        addItem(theme::icon("group"),
                nodes > mostOverlaid ? tr("All %1 nodes, with the curves of %2").arg(nodes).arg(mostOverlaid)
                                     : tr("All %1 nodes").arg(nodes));
        for (int rank = 0; rank < nodes; ++rank)
            addItem(tr("Rank %1").arg(rank));
    }
    for (int rank = 0; rank < nodes && nodes > 1; ++rank) {
        const TrackedJob *node = m_tracker.find(idOf(m_id, rank));
        if (!node)
            continue;
        QStringList facts{tr("Rank %1").arg(rank), toQt(node->request.node.role),
                          node->request.scheduler.empty() ? targetName(node->target) : QString(),
                          node->status.reason == EndReason::OtherNode ? tr("Stopped") : stateName(*node)};
        facts.removeAll({});
        setItemText(rank + 1, facts.join(" · "));
    }
    setVisible(nodes > 1);
    if (nodes == 1 || currentIndex() > 0)
        m_merged.reset();
    else if (!m_merged)
        m_merged = std::make_unique<MergedLogFile>(job);
}

QString RankPicker::chosenId() const
{
    return idOf(m_id, std::max(0, currentIndex() - 1));
}

const TrackedJob &RankPicker::chosen(const TrackedJob &job) const
{
    const TrackedJob *node = m_tracker.find(chosenId());
    return node ? *node : job;
}

QString RankPicker::logPath() const
{
    return m_merged ? m_merged->path() : jobs::journalPath(chosenId(), protocol::OutputFile);
}

QList<CurvesRun> RankPicker::runs(const TrackedJob &job, protocol::JournalFile file) const
{
    QList<CurvesRun> found;
    for (int rank = 0; m_merged && rank < job.request.node.count && found.size() < mostOverlaid; ++rank) {
        if (const QString path = jobs::journalPath(idOf(m_id, rank), file); pathExists(path.toStdString()))
            found.append({tr("Rank %1").arg(rank), path});
    }
    if (found.size() > 1)
        return found;
    return {{job.name(), found.isEmpty() ? jobs::journalPath(chosenId(), file) : found.first().path}};
}

} // namespace sortie::ui
