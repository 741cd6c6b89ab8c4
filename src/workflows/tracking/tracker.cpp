#include "workflows/tracking/tracker.h"

#include "jobs/control.h"
#include "jobs/fetch.h"
#include "jobs/supervision.h"
#include "protocol/ranks.h"
#include "support/text.h"
#include "targets/targets.h"
#include "workflows/tracking/jobpoller.h"
#include "workflows/tracking/storereader.h"

#include <QFileSystemWatcher>

namespace sortie::core {

using namespace std::chrono_literals;
using jobs::Asking;
using protocol::JobState;
using Post = Background::Post;

namespace {

constexpr int screenful = 24;

/// Starts `load` after a write by any process. While nothing is written, nothing wakes the window.
void watchStore(QObject *owner, QTimer &load)
{
    const auto loadSoon = [&load] {
        if (!load.isActive())
            load.start(100ms);
    };
    auto *watcher = new QFileSystemWatcher(owner);
    QObject::connect(watcher, &QFileSystemWatcher::fileChanged, owner, loadSoon);
    if (watcher->addPath(store::ChangeFeed::fileToWatch()))
        return;
    auto *poll = new QTimer(owner); // The user's watches may be used up.
    QObject::connect(poll, &QTimer::timeout, owner, loadSoon);
    poll->start(500ms);
}

/// A sweep outlives its supervisor, as after a restart of this computer.
void keepSweepsSupervised(Tracker *tracker)
{
    auto *timer = new QTimer(tracker);
    auto *starting = new Background(tracker);
    timer->setSingleShot(true);
    QObject::connect(timer, &QTimer::timeout, tracker, [=] {
        if (std::ranges::all_of(tracker->sweeps(), &Sweep::isFinished))
            return;
        starting->run(
            [](const std::stop_token &) {
                ensureSupervisor();
                return true;
            },
            [timer](bool) { timer->start(5s); });
    });
    QObject::connect(tracker, &Tracker::sweepChanged, timer, [timer] {
        if (!timer->isActive())
            timer->start(0ms);
    });
}

} // namespace

Tracker::Tracker(std::shared_ptr<jobs::Context> context, QObject *parent)
    : QObject(parent), m_context(std::move(context)),
      m_reader(std::make_shared<StoreReader>(m_context->store()))
{
    m_nextLoad.setSingleShot(true);
    connect(&m_nextLoad, &QTimer::timeout, this, &Tracker::reload);
    m_update.setSingleShot(true);
    connect(&m_update, &QTimer::timeout, this, &Tracker::updated);
    connect(this, &Tracker::listChanged, &m_update, qOverload<>(&QTimer::start));
    connect(this, &Tracker::jobChanged, &m_update, qOverload<>(&QTimer::start));
    connect(&m_billTick, &QTimer::timeout, this, &Tracker::rentedMachinesChanged);
    watchStore(this, m_nextLoad);
    keepSweepsSupervised(this);
    // The load that follows meets any failure again, when there is a window to show it in.
    if (store::Read<StoreChanges> latest = m_reader->latest(screenful))
        apply(std::move(*latest));
    // On a busy computer, reading a long history would hold up the window's first frames.
    m_jobs.size() < screenful ? reload() : m_nextLoad.start(150ms);
}

Tracker::~Tracker() = default;

const TrackedJob *Tracker::find(const QString &id) const
{
    const auto position = m_positions.constFind(id);
    return position == m_positions.cend() ? nullptr : &m_jobs.at(*position);
}

QString Tracker::targetForRepeat(const store::Job &job) const
{
    QList<store::Job> ranks{job};
    for (int rank = 1; rank < job.request.node.count && !job.isFollower(); ++rank) {
        if (const store::Job *follower = find(toQt(protocol::idOfRank(job.id.toStdString(), rank))))
            ranks.append(*follower);
    }
    return jobs::targetForRepeat(ranks);
}

const versions::Version *Tracker::findVersion(const QString &id) const
{
    const auto found = m_versions.constFind(id);
    return found == m_versions.cend() || found->isDeleted ? nullptr : &*found;
}

std::optional<Error> Tracker::rentedProblem() const
{
    return m_readFailure || m_rentedDamage.isEmpty() ? m_readFailure : m_rentedDamage.first();
}

template <typename Work, typename Done>
void Tracker::runOnce(Work work, Done done)
{
    auto *background = new Background(this);
    background->runReporting(work, [background, done](auto result) {
        background->deleteLater();
        done(std::move(result));
    });
}

void Tracker::reload()
{
    m_isStale = m_loading.isRunning(); // A load that was dropped would take its changes with it.
    if (m_isStale)
        return;
    m_loading.run([reader = m_reader](std::stop_token) { return reader->next(); },
                  [this](Result<StoreChanges> changes) {
                      const bool hadFailed = m_readFailure.has_value();
                      m_readFailure = changes ? std::nullopt : std::optional(changes.error());
                      if (hadFailed != m_readFailure.has_value())
                          emit rentedMachinesChanged();
                      if (!changes) {
                          m_nextLoad.start(5s);
                          if (!hadFailed)
                              emit failed(changes.error());
                          return;
                      }
                      if (m_isStale)
                          m_nextLoad.start(0ms);
                      apply(std::move(*changes));
                      m_hasLoaded = true;
                  });
}

void Tracker::apply(StoreChanges changes)
{
    // These come first, so that a sweep is known by the time its trials are.
    QStringList changedSweeps = changes.removedSweeps;
    for (const QString &id : std::as_const(changes.removedSweeps))
        m_sweeps.remove(id);
    for (const Sweep &sweep : std::as_const(changes.sweeps)) {
        m_sweeps.insert(sweep.id, sweep);
        changedSweeps.append(sweep.id);
    }
    for (const versions::Version &version : std::as_const(changes.modelVersions))
        m_versions.insert(version.id, version);
    m_own = changes.own.value_or(m_own);
    if (changes.rented) {
        m_rented = *changes.rented;
        m_rentedDamage = changes.rentedDamage;
        std::ranges::any_of(m_rented, &rental::Machine::isBilled) ? m_billTick.start(1s) : m_billTick.stop();
    }
    QList<store::Job> added;
    added.reserve(changes.jobs.size());
    for (store::Job &job : changes.jobs)
        find(job.id) ? showUpdate(std::move(job)) : added.append(std::move(job));
    changes.removedJobs.removeIf([this](const QString &id) { return !find(id); });
    if (!added.isEmpty() || !changes.removedJobs.isEmpty())
        changeList(std::move(added), changes.removedJobs);
    for (const QString &id : std::as_const(changedSweeps))
        emit sweepChanged(id);
    if (!changes.modelVersions.isEmpty())
        emit versionsChanged();
    if (changes.own)
        emit ownMachinesChanged();
    if (changes.rented)
        emit rentedMachinesChanged();
    for (const Error &error : std::as_const(changes.damage)) {
        logFailure(error);
        emit failed(error);
    }
    announceLaunches();
}

void Tracker::changeList(QList<store::Job> added, const QStringList &removed)
{
    for (const QString &id : removed) {
        JobPoller &poller = pollerFor(find(id)->targetId());
        poller.stopFollowing(id);
        poller.stopFetching(id);
    }
    QStringList alreadyEnded;
    emit aboutToChangeList();
    if (!removed.isEmpty())
        m_jobs.removeIf([&](const TrackedJob &job) { return removed.contains(job.id); });
    if (!m_hasLoaded)
        m_jobs.reserve(m_jobs.size() + added.size());
    for (store::Job &job : added) {
        resume(job, Asking::Never);
        if (m_hasLoaded && job.isFinished() && !job.isFollower())
            alreadyEnded.append(job.id);
        const auto place =
            std::ranges::upper_bound(m_jobs, job.createdAt, std::greater(), &TrackedJob::createdAt);
        m_jobs.insert(place, TrackedJob{std::move(job)});
    }
    m_positions.clear();
    m_positions.reserve(m_jobs.size());
    for (qsizetype position = 0; position < m_jobs.size(); ++position)
        m_positions.insert(m_jobs.at(position).id, position);
    emit listChanged();
    for (const QString &id : alreadyEnded)
        emit ended(id);
}

void Tracker::change(const QString &id, const std::function<void(TrackedJob &)> &edit)
{
    if (!find(id))
        return;
    TrackedJob &job = m_jobs[m_positions.value(id)];
    const bool hadOutputs = job.hasOutputs;
    edit(job);
    const bool isFetched = job.hasOutputs && !hadOutputs && !job.isFollower();
    emit jobChanged(id);
    if (isFetched)
        emit fetched(id);
}

void Tracker::showUpdate(store::Job update)
{
    const store::Job before = *find(update.id);
    update.hasOutputs |= before.hasOutputs; // The feed may have read the row just before the fetch ended.
    const bool hasMoved = update.target != before.target;
    const bool isComplete = update.hasJournal && !before.hasJournal;
    if (hasMoved || isComplete)
        pollerFor(before.targetId()).stopFollowing(update.id);
    const bool isLaunched =
        before.status.state == JobState::Uploading && update.status.state != JobState::Uploading;
    if (hasMoved || isComplete || isLaunched)
        resume(update, Asking::Never);

    change(update.id, [&](TrackedJob &tracked) {
        static_cast<store::Job &>(tracked) = update;
        if (hasMoved || isComplete || update.hasOutputs)
            tracked.problem.reset();
    });
    if (update.isFinished() && !before.isFinished() && !update.isFollower())
        emit ended(update.id);
    for (const protocol::Alert &alert : update.status.alarms) {
        if (!update.isFinished() &&
            std::ranges::count(before.status.alarms, alert.kind, &protocol::Alert::kind) == 0)
            emit alertRaised(update.id, alert.message);
    }
}

void Tracker::announceLaunches()
{
    for (const QString &id : std::exchange(m_unannounced, {})) {
        if (find(id))
            emit launched(id);
        else if (m_sweeps.contains(id))
            emit sweepLaunched(id);
        else
            m_unannounced.append(id);
    }
}

JobPoller &Tracker::pollerFor(const TargetId &target)
{
    std::unique_ptr<JobPoller> &poller = m_pollers[target];
    if (!poller)
        poller = std::make_unique<JobPoller>(
            m_context, target,
            JobPoller::Listener{[this] { reload(); }, std::bind_front(&Tracker::change, this)});
    return *poller;
}

void Tracker::resume(const store::Job &job, Asking asking)
{
    const bool isWanted = asking == Asking::Allowed || (!job.hasOutputs && !jobs::isPartlyFetched(job));
    if (!job.hasJournal)
        pollerFor(job.targetId()).follow(job);
    else if (job.status.outputCount > 0 && isWanted)
        pollerFor(job.targetId()).fetch(job, asking);
}

void Tracker::retry(const QString &id)
{
    const TrackedJob *job = find(id);
    if (!job)
        return;
    const TargetId target = job->targetId();
    runOnce(
        [context = m_context, target](std::stop_token stop, const Post &) {
            return context->connect(target, Asking::Allowed, stop);
        },
        [this, id, target](const Result<std::shared_ptr<link::AgentLink>> &link) {
            if (!link)
                return change(id, [&](TrackedJob &job) { job.problem = link.error(); });
            for (const TrackedJob &other : std::as_const(m_jobs)) {
                if (other.targetId() != target || (!other.problem && other.id != id))
                    continue;
                resume(other, other.id == id ? Asking::Allowed : Asking::Never);
                change(other.id, [](TrackedJob &job) { job.problem.reset(); });
            }
        });
}

void Tracker::launch(std::function<Result<Proposal>(std::stop_token)> propose, const Answers &answers)
{
    ++m_launches;
    runOnce([propose](const std::stop_token &stop, const Post &) { return propose(stop); },
            [this, answers](Result<Proposal> proposal) {
                --m_launches;
                if (!proposal)
                    return emit failed(proposal.error());
                if (Answers all = answers; !m_asker || m_asker(*proposal, all))
                    launchAgreed(std::make_shared<Proposal>(std::move(*proposal)), all);
            });
}

void Tracker::launchAgreed(const std::shared_ptr<Proposal> &proposal, const Answers &answers)
{
    ++m_launches;
    const auto id = std::make_shared<QString>(); // Set by the worker before anything that reads it is posted.
    runOnce(
        [this, context = m_context, proposal, answers, id](std::stop_token stop, const Post &post) {
            const auto onRecorded = [&](const store::Job &job) {
                *id = job.id;
                post([this, id] {
                    m_unannounced.append(*id);
                    reload();
                });
            };
            return core::launch(*context, std::move(*proposal), answers,
                                {shownTransfer(TrackedJob::Transfer::Upload, id,
                                               std::bind_front(&Tracker::change, this), stop, post),
                                 onRecorded});
        },
        [this, id](const Result<QString> &launched) {
            --m_launches;
            if (launched && id->isEmpty()) // A sweep, which has no job yet.
                m_unannounced.append(*launched);
            change(*id, [](TrackedJob &tracked) {
                tracked.transfer = TrackedJob::Transfer::None;
                tracked.problem.reset();
            });
            reload();
            if (!launched && id->isEmpty()) // A later failure is the job's own, and shows with it.
                emit failed(launched.error());
        });
}

void Tracker::cancel(const QString &id)
{
    const TrackedJob *job = find(id);
    if (!job)
        return;
    runOnce([context = m_context, job = *job](std::stop_token stop,
                                              const Post &) { return jobs::cancel(*context, job, stop); },
            [this](const Result<void> &asked) {
                if (!asked)
                    emit failed(asked.error());
            });
    change(id, [](TrackedJob &tracked) { tracked.cancelling = true; });
}

void Tracker::remove(const QString &id, bool evenIfUnreachable)
{
    const TrackedJob *job = find(id);
    if (!job)
        return;
    runOnce(
        [context = m_context, job = *job, evenIfUnreachable](std::stop_token stop, const Post &) {
            return jobs::remove(*context, job, evenIfUnreachable, stop);
        },
        [this, id](const Result<void> &removed) {
            removed ? reload() : emit removalFailed(id, removed.error());
        });
}

} // namespace sortie::core
