#pragma once

#include "jobs/context.h"
#include "support/background.h"
#include "targets/cloud/machine.h"
#include "targets/knownmachines.h"
#include "versions/version.h"
#include "workflows/proposal.h"
#include "workflows/tracking/trackedjob.h"

#include <QTimer>

namespace sortie::core {

class JobPoller;
class StoreReader;
struct StoreChanges;

/// Keeps every job up to date for a window: launches, follows through lost connections, and fetches the
/// outputs. It mirrors the store, so it also shows what other processes do. Only the
/// constructor reads the store itself, for the first frame. No other call blocks.
class Tracker : public QObject {
    Q_OBJECT

public:
    explicit Tracker(std::shared_ptr<jobs::Context> context, QObject *parent = nullptr);
    ~Tracker() override;

    [[nodiscard]] const std::shared_ptr<jobs::Context> &context() const { return m_context; }
    /// Newest first, with followers and services. There may be thousands.
    [[nodiscard]] const QList<TrackedJob> &jobs() const { return m_jobs; }
    [[nodiscard]] const TrackedJob *find(const QString &id) const;
    /// See jobs::targetForRepeat().
    [[nodiscard]] QString targetForRepeat(const store::Job &job) const;
    /// By id.
    [[nodiscard]] const QMap<QString, Sweep> &sweeps() const { return m_sweeps; }
    /// By id, with the deleted ones.
    [[nodiscard]] const QMap<QString, versions::Version> &modelVersions() const { return m_versions; }
    /// Null if there is none, or it was deleted.
    [[nodiscard]] const versions::Version *findVersion(const QString &id) const;
    [[nodiscard]] const KnownMachines &ownMachines() const { return m_own; }
    /// Those worth listing, with the billed ones first.
    [[nodiscard]] const QList<rental::Machine> &rentedMachines() const { return m_rented; }
    /// Why that list may lack a machine, or be out of date.
    [[nodiscard]] std::optional<Error> rentedProblem() const;
    [[nodiscard]] bool isUploading() const { return m_launches > 0; }

    /// `propose` runs on a thread. If it raises questions that `answers` leave open, they go to the asker.
    void launch(std::function<Result<Proposal>(std::stop_token)> propose, const Answers &answers);
    /// It adds to the answers, and returns false to call the launch off.
    void setAsker(std::function<bool(const Proposal &, Answers &)> asker) { m_asker = std::move(asker); }
    void cancel(const QString &id);
    void remove(const QString &id, bool evenIfUnreachable);
    /// Connects now, asking the user what it must, and fetches the outputs whatever their size.
    void retry(const QString &id);
    /// Looks at the store now. It does so by itself after each write to it.
    void reload();

signals:
    /// Around the coming and going of jobs.
    void aboutToChangeList();
    void listChanged();
    /// Not for a journal that only grew.
    void jobChanged(const QString &id);
    /// Once, soon after any number of the three above. For views that go through all the jobs.
    void updated();
    /// It is new, changed or removed.
    void sweepChanged(const QString &id);
    void versionsChanged();
    void ownMachinesChanged();
    /// Also each second while a machine is billed, since its time and spend grow.
    void rentedMachinesChanged();
    void launched(const QString &id);
    void sweepLaunched(const QString &id);
    /// While this process was looking. Not for followers.
    void ended(const QString &id);
    void alertRaised(const QString &id, const QString &message);
    /// The outputs have just arrived. Not for followers.
    void fetched(const QString &id);
    void failed(const sortie::Error &error);
    void removalFailed(const QString &id, const sortie::Error &error);

private:
    void apply(StoreChanges changes);
    void changeList(QList<store::Job> added, const QStringList &removed);
    void change(const QString &id, const std::function<void(TrackedJob &)> &edit);
    void showUpdate(store::Job update);
    void launchAgreed(const std::shared_ptr<Proposal> &proposal, const Answers &answers);
    void announceLaunches();
    JobPoller &pollerFor(const TargetId &target);
    void resume(const store::Job &job, jobs::Asking asking);
    /// Runs one piece of work, and is deleted after `done`.
    template <typename Work, typename Done>
    void runOnce(Work work, Done done);

    std::shared_ptr<jobs::Context> m_context;
    std::shared_ptr<StoreReader> m_reader;
    QList<TrackedJob> m_jobs;
    QHash<QString, qsizetype> m_positions; ///< In m_jobs.
    QMap<QString, Sweep> m_sweeps;
    QMap<QString, versions::Version> m_versions;
    KnownMachines m_own;
    QList<rental::Machine> m_rented;
    store::Damage m_rentedDamage;
    std::optional<Error> m_readFailure;
    std::map<TargetId, std::unique_ptr<JobPoller>> m_pollers;
    QStringList m_unannounced; ///< Jobs and sweeps launched here that the feed has yet to bring.
    std::function<bool(const Proposal &, Answers &)> m_asker;
    int m_launches = 0;
    bool m_hasLoaded = false;
    bool m_isStale = false; ///< The store changed during the load that is under way.
    Background m_loading;
    QTimer m_nextLoad;
    QTimer m_update;
    QTimer m_billTick;
};

} // namespace sortie::core
