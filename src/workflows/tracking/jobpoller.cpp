#include "workflows/tracking/jobpoller.h"

#include "jobs/fetch.h"
#include "jobs/watch.h"

namespace sortie::core {

using namespace std::chrono_literals;
using jobs::Asking;
using Post = Background::Post;

JobPoller::JobPoller(std::shared_ptr<jobs::Context> context, TargetId target, Listener listener)
    : m_context(std::move(context)), m_target(std::move(target)), m_listener(std::move(listener))
{
    m_nextTry.setSingleShot(true);
    m_nextTry.callOnTimeout([this] {
        for (const store::Job &job : std::exchange(m_outOfReach, {}))
            fetch(job, Asking::Never);
    });
}

void JobPoller::follow(const store::Job &job)
{
    m_followed.insert(job.id);
    if (m_watch)
        return m_watch->add(job);
    m_watch = std::make_shared<jobs::Watch>(m_target);
    m_watch->add(job);
    m_watching.runReporting(
        [this, context = m_context, watch = m_watch](std::stop_token stop, const Post &post) {
            const auto onProblem = [&](const QString &id, const std::optional<Error> &problem) {
                post([this, id, problem] {
                    if (m_followed.contains(id))
                        m_listener.onChange(id, [&](TrackedJob &tracked) { tracked.problem = problem; });
                });
            };
            watch->run(*context, {[&] { post([this] { m_listener.onStored(); }); }, onProblem}, stop);
            return true;
        },
        [](bool) {});
}

void JobPoller::stopFollowing(const QString &id)
{
    if (m_followed.remove(id) && m_followed.isEmpty()) {
        m_watching.cancel();
        m_watch.reset();
    }
}

void JobPoller::fetch(const store::Job &job, Asking asking)
{
    if (asking == Asking::Allowed) {
        stopFetching(job.id);
        startFetching(job, asking);
    } else if (!m_fetching.contains(job.id) && std::ranges::count(m_waiting, job.id, &store::Job::id) == 0) {
        m_waiting.push_back(job);
        fetchNext();
    }
}

void JobPoller::stopFetching(const QString &id)
{
    std::erase_if(m_waiting, [&](const store::Job &job) { return job.id == id; });
    std::erase_if(m_outOfReach, [&](const store::Job &job) { return job.id == id; });
    m_fetching.erase(id);
    fetchNext();
}

void JobPoller::fetchNext()
{
    if (!m_fetching.empty() || m_waiting.empty())
        return;
    startFetching(m_waiting.front(), Asking::Never);
    m_waiting.pop_front();
}

void JobPoller::startFetching(const store::Job &job, Asking asking)
{
    struct Outcome {
        std::optional<Error> problem;
        bool isMachines = false;
        bool isComplete = false;
    };
    m_fetching[job.id] = std::make_unique<Background>();
    m_fetching[job.id]->runReporting(
        [context = m_context, onChange = m_listener.onChange, job, asking](std::stop_token stop,
                                                                           const Post &post) -> Outcome {
            const link::Transfer transfer = shownTransfer(
                TrackedJob::Transfer::Download, std::make_shared<QString>(job.id), onChange, stop, post);
            transfer.progress(0, job.status.outputBytes);
            const bool wantsAll = asking == Asking::Allowed;
            const Result<protocol::Manifest> outputs =
                (wantsAll ? jobs::fetchOutputs : jobs::fetchUnasked)(*context, job, asking, transfer);
            if (outputs)
                return {.isComplete = wantsAll || outputs->empty()};
            return {outputs.error(), !context->connect(job.targetId(), Asking::Never, stop)};
        },
        [this, job](const Outcome &outcome) {
            m_fetching.extract(job.id).mapped().release()->deleteLater(); // This call is its own.
            endFetching(job, outcome.problem, outcome.isComplete);
            // A long history is not worth a connection attempt for each of its jobs.
            for (const store::Job &waiting :
                 outcome.isMachines ? std::exchange(m_waiting, {}) : decltype(m_waiting)())
                endFetching(waiting, outcome.problem, false);
            fetchNext();
        });
}

void JobPoller::tryLater(const store::Job &job)
{
    m_outOfReach.push_back(job);
    if (m_nextTry.isActive())
        return;
    m_pause = std::clamp<std::chrono::seconds>(2 * m_pause, 2s, 10min);
    m_nextTry.start(m_pause);
}

void JobPoller::endFetching(const store::Job &job, const std::optional<Error> &problem, bool isComplete)
{
    if (problem && jobs::isConnectionProblem(*problem))
        tryLater(job);
    else
        m_pause = {};
    m_listener.onChange(job.id, [&](TrackedJob &tracked) {
        tracked.transfer = TrackedJob::Transfer::None;
        tracked.hasOutputs |= isComplete;
        tracked.problem = tracked.hasOutputs ? std::nullopt : problem;
    });
}

link::Transfer shownTransfer(TrackedJob::Transfer kind, std::shared_ptr<const QString> id,
                             std::function<void(const QString &, const JobPoller::Edit &)> onChange,
                             std::stop_token stop, const Post &post)
{
    const auto onProgress = [=](std::uint64_t done, std::uint64_t total) {
        post([=, id = *id] {
            onChange(id, [&](TrackedJob &job) {
                job.transfer = kind;
                job.bytesDone = done;
                job.bytesTotal = total;
                job.problem.reset();
            });
        });
    };
    const auto onOutage = [=](const Error &error) {
        post([=, id = *id] { onChange(id, [&](TrackedJob &job) { job.problem = error; }); });
    };
    return {std::move(stop), onProgress, onOutage};
}

} // namespace sortie::core
