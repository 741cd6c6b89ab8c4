#include "app/tracker.h"

#include "app/launch.h"
#include "jobs/control.h"
#include "jobs/fetch.h"
#include "jobs/follow.h"
#include "jobs/localfiles.h"
#include "support/text.h"

#include <QDir>

namespace sortie::app {

using jobs::Asking;
using Post = Background::Post;

Tracker::Tracker(std::shared_ptr<jobs::Context> context, QObject *parent)
    : QObject(parent), m_context(std::move(context))
{
    // A job's folder is made a moment before its row in the store.
    m_reloadSoon.setSingleShot(true);
    m_reloadSoon.setInterval(400);
    connect(&m_reloadSoon, &QTimer::timeout, this, &Tracker::reload);
    QDir().mkpath(jobs::jobsFolder());
    m_folderWatcher.addPath(jobs::jobsFolder());
    connect(&m_folderWatcher, &QFileSystemWatcher::directoryChanged, &m_reloadSoon,
            qOverload<>(&QTimer::start));
    reload();
}

const TrackedJob *Tracker::find(const QString &id) const
{
    const auto found = std::ranges::find(m_jobs, id, &TrackedJob::id);
    return found == m_jobs.end() ? nullptr : &*found;
}

bool Tracker::isUploading() const
{
    return m_launches > 0;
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
    m_loading.run([context = m_context](std::stop_token) { return context->store().jobs(); },
                  [this](const Result<QList<store::Job>> &stored) {
                      stored ? showList(*stored) : emit failed(stored.error());
                  });
}

void Tracker::showList(const QList<store::Job> &stored)
{
    if (std::ranges::equal(stored, m_jobs, {}, &store::Job::id, &store::Job::id))
        return;
    QHash<QString, const TrackedJob *> known;
    for (const TrackedJob &job : std::as_const(m_jobs))
        known.insert(job.id, &job);
    QList<TrackedJob> list;
    QStringList unfinished;
    for (const store::Job &job : stored) {
        const TrackedJob *tracked = known.take(job.id);
        list.append(tracked ? *tracked : TrackedJob{job});
        if (!tracked && (!job.hasJournal || (!job.hasOutputs && job.status.outputCount > 0)))
            unfinished.append(job.id);
    }
    for (auto gone = known.keyBegin(); gone != known.keyEnd(); ++gone)
        m_workers.erase(*gone);
    emit aboutToChangeList();
    m_jobs = list;
    emit listChanged();
    for (const QString &id : unfinished)
        resume(id, Asking::Never);
}

void Tracker::change(const QString &id, const std::function<void(TrackedJob &)> &edit)
{
    if (const auto job = std::ranges::find(m_jobs, id, &TrackedJob::id); job != m_jobs.end()) {
        edit(*job);
        emit jobChanged(id);
    }
}

void Tracker::showNews(const store::Job &news)
{
    const TrackedJob *job = find(news.id);
    if (!job)
        return;
    const protocol::JobStatus before = job->status;
    change(news.id, [&](TrackedJob &tracked) {
        static_cast<store::Job &>(tracked) = news;
        tracked.problem.reset();
    });
    if (news.isFinished() && !protocol::isFinal(before.state))
        emit ended(news.id);
    for (const protocol::Alarm &alarm : news.status.alarms) {
        if (!news.isFinished() && std::ranges::count(before.alarms, alarm.kind, &protocol::Alarm::kind) == 0)
            emit alarmRaised(news.id, toQt(alarm.message));
    }
}

void Tracker::resume(const QString &id, Asking asking)
{
    const TrackedJob *job = find(id);
    if (job && !job->hasJournal)
        follow(id);
    else if (job && job->status.outputCount > 0 &&
             (asking == Asking::Allowed || job->status.outputBytes <= jobs::automaticFetchBytes))
        fetch(*job, asking);
}

void Tracker::follow(const QString &id)
{
    const auto showProblem = [this, id](const Error &error) {
        change(id, [&](TrackedJob &job) { job.problem = error; });
    };
    m_workers[id].runReporting(
        [this, context = m_context, id, showProblem](std::stop_token stop,
                                                     const Post &post) -> Result<store::Job> {
            // It never asks: a dialog should not spring up whenever the network returns. retry() does that.
            return jobs::follow(
                *context, id,
                {.asking = Asking::Never,
                 .stop = stop,
                 .onNews = [&](const store::Job &job) { post([this, job] { showNews(job); }); },
                 .onOffline = [&](const Error &error) { post([=] { showProblem(error); }); }});
        },
        [this, id, showProblem](const Result<store::Job> &job) {
            if (!job)
                return showProblem(job.error());
            showNews(*job);
            resume(id, Asking::Never);
        });
}

link::Transfer Tracker::reportingTransfer(TrackedJob::Transfer kind, std::shared_ptr<QString> id,
                                          std::stop_token stop, const Post &post)
{
    return {std::move(stop), [this, kind, id, post](std::uint64_t done, std::uint64_t total) {
                post([this, kind, id = *id, done, total] {
                    change(id, [&](TrackedJob &job) {
                        job.transfer = kind;
                        job.bytesDone = done;
                        job.bytesTotal = total;
                    });
                });
            }};
}

void Tracker::fetch(const store::Job &job, Asking asking)
{
    m_workers[job.id].runReporting(
        [this, context = m_context, job, asking](std::stop_token stop, const Post &post) {
            const link::Transfer transfer = reportingTransfer(TrackedJob::Transfer::Download,
                                                              std::make_shared<QString>(job.id), stop, post);
            transfer.progress(0, job.status.outputBytes);
            return jobs::fetchOutputs(*context, job, asking, transfer);
        },
        [this, id = job.id](const Result<protocol::Manifest> &outputs) {
            change(id, [&](TrackedJob &job) {
                job.transfer = TrackedJob::Transfer::None;
                job.hasOutputs = bool(outputs);
                job.problem = outputs ? std::nullopt : std::optional(outputs.error());
            });
            if (outputs)
                emit fetched(id);
        });
}

void Tracker::retry(const QString &id)
{
    const TrackedJob *job = find(id);
    if (!job)
        return;
    const QString target = job->target;
    runOnce(
        [context = m_context, target](std::stop_token stop, const Post &) {
            return context->connect(target, Asking::Allowed, stop);
        },
        [this, id, target](const Result<std::shared_ptr<link::AgentLink>> &link) {
            if (!link)
                return change(id, [&](TrackedJob &job) { job.problem = link.error(); });
            for (const TrackedJob &other : std::as_const(m_jobs)) {
                if (other.target == target && (other.problem || other.id == id))
                    resume(other.id, other.id == id ? Asking::Allowed : Asking::Never);
            }
        });
}

void Tracker::launch(std::function<Result<Plan>(std::stop_token)> makePlan, const QString &target)
{
    ++m_launches;
    const auto id = std::make_shared<QString>(); // Set by the worker before anything that reads it is posted.
    const auto showRecorded = [this](const store::Job &job) {
        m_loading.cancel(); // Its list may be from before this job.
        QList<store::Job> list(m_jobs.cbegin(), m_jobs.cend());
        if (!find(job.id))
            list.prepend(job);
        showList(list);
        emit launched(job.id);
    };
    runOnce(
        [this, context = m_context, makePlan, target, id,
         showRecorded](std::stop_token stop, const Post &post) -> Result<store::Job> {
            SORTIE_LET(plan, makePlan(stop));
            return app::launch(
                *context, std::move(plan), target,
                {reportingTransfer(TrackedJob::Transfer::Upload, id, stop, post), [&](const store::Job &job) {
                     *id = job.id;
                     post([=] { showRecorded(job); });
                 }});
        },
        [this, id](const Result<store::Job> &job) {
            --m_launches;
            change(*id, [](TrackedJob &tracked) { tracked.transfer = TrackedJob::Transfer::None; });
            if (!job && id->isEmpty()) // A later failure is the job's own, and shows with it.
                emit failed(job.error());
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

} // namespace sortie::app
