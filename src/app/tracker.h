#pragma once

#include "app/plan.h"
#include "jobs/context.h"
#include "link/sync/transfer.h"
#include "support/background.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace sortie::app {

/// A job, and what this process is doing about it.
struct TrackedJob : store::Job {
    enum class Transfer { None, Upload, Download };

    Transfer transfer = Transfer::None;
    std::uint64_t bytesDone = 0;
    std::uint64_t bytesTotal = 0;
    bool cancelling = false;
    std::optional<Error> problem; ///< Why it cannot be followed or fetched just now.
};

/// Keeps every job up to date for a window: launches, follows through lost connections, and fetches the
/// outputs. It also picks up jobs that other processes launch. No call blocks.
class Tracker : public QObject {
    Q_OBJECT

public:
    explicit Tracker(std::shared_ptr<jobs::Context> context, QObject *parent = nullptr);

    [[nodiscard]] const std::shared_ptr<jobs::Context> &context() const { return m_context; }
    /// Newest first.
    [[nodiscard]] const QList<TrackedJob> &jobs() const { return m_jobs; }
    [[nodiscard]] const TrackedJob *find(const QString &id) const;
    [[nodiscard]] bool isUploading() const;

    void launch(std::function<Result<Plan>(std::stop_token)> makePlan, const QString &target);
    void cancel(const QString &id);
    void remove(const QString &id, bool evenIfUnreachable);
    /// Connects now, asking the user what it must, and fetches the outputs whatever their size.
    void retry(const QString &id);

signals:
    void aboutToChangeList();
    void listChanged();
    void jobChanged(const QString &id);
    void launched(const QString &id);
    /// A job that this process saw running has ended.
    void ended(const QString &id);
    void alarmRaised(const QString &id, const QString &message);
    /// The outputs have just arrived.
    void fetched(const QString &id);
    void failed(const sortie::Error &error);
    void removalFailed(const QString &id, const sortie::Error &error);

private:
    void reload();
    void showList(const QList<store::Job> &stored);
    void change(const QString &id, const std::function<void(TrackedJob &)> &edit);
    void showNews(const store::Job &job);
    void resume(const QString &id, jobs::Asking asking);
    void follow(const QString &id);
    void fetch(const store::Job &job, jobs::Asking asking);
    link::Transfer reportingTransfer(TrackedJob::Transfer kind, std::shared_ptr<QString> id,
                                     std::stop_token stop, const Background::Post &post);
    /// Runs one piece of work, and is deleted after `done`.
    template <typename Work, typename Done>
    void runOnce(Work work, Done done);

    std::shared_ptr<jobs::Context> m_context;
    QList<TrackedJob> m_jobs;
    std::map<QString, Background> m_workers; ///< Following or fetching, by job.
    int m_launches = 0;
    Background m_loading;
    QFileSystemWatcher m_folderWatcher;
    QTimer m_reloadSoon;
};

} // namespace sortie::app
