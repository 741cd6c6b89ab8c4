#include "jobs/queuewatch.h"

#include "base/wait.h"
#include "platform/lock.h"
#include "protocol/queue.h"
#include "protocol/ranks.h"
#include "store/localfiles.h"
#include "support/text.h"

namespace sortie::jobs {

using namespace std::chrono_literals;
using core::QueueEntry;

namespace {

constexpr double shortestPause = 1;
constexpr double longestPause = 15;
constexpr double verdictSeconds = 40; ///< Schedulers give a job 30 to stop.

Result<std::unique_ptr<core::Scheduler>> schedulerFor(Context &context, const TargetId &target)
{
    SORTIE_LET(scheduler, context.target(target)->scheduler());
    if (!scheduler)
        return makeError(ErrorCode::Unsupported, Tr::tr("%1 has no scheduler.").arg(target.name));
    return std::move(scheduler);
}

} // namespace

/// The jobs of one target that its scheduler has not ended yet.
class Queue {
public:
    Queue(Context &context, TargetId target) : m_target(std::move(target))
    {
        // Those who go through the jobs one by one then need one question, too. Each adds its own job as
        // well, so a failure here only costs questions.
        const auto open = context.store().openJobs();
        if (!open) {
            logFailure(open.error());
            return;
        }
        for (const store::Job &job : *open) {
            if (job.targetId() == m_target && !job.request.scheduler.empty() && !job.isFollower() &&
                !job.isFinished() && !isLocked(launchLockPath(job.id)))
                add(job);
        }
    }

    static std::shared_ptr<Queue> of(Context &context, const TargetId &target)
    {
        static std::mutex mutex;
        static std::map<std::pair<const Context *, TargetId>, std::shared_ptr<Queue>> queues;
        const std::scoped_lock lock(mutex);
        std::shared_ptr<Queue> &queue = queues[{&context, target}];
        return queue = queue ? queue : std::make_shared<Queue>(context, target);
    }

    void add(const store::Job &job)
    {
        const std::scoped_lock lock(m_mutex);
        if (m_jobs.try_emplace(job.id, Watched{job}).second)
            m_changedAt = unixTime();
    }

    bool holds(const QString &id)
    {
        const std::scoped_lock lock(m_mutex);
        return m_jobs.contains(id);
    }

    void askAbout(Context &context, const QString &id, const std::stop_token &stop)
    {
        const std::scoped_lock asking(m_asking);
        std::unique_lock lock(m_mutex);
        const auto watched = m_jobs.find(id);
        const bool isDue = watched != m_jobs.end() && unixTime() - watched->second.askedAt > shortestPause;
        lock.unlock();
        if (isDue)
            ask(context, stop);
    }

    std::shared_ptr<std::jthread> keepAsking(Context &context)
    {
        const std::scoped_lock lock(m_mutex);
        std::shared_ptr<std::jthread> thread = m_thread.lock();
        if (!thread) {
            m_thread = thread = std::make_shared<std::jthread>([this, &context](const std::stop_token &stop) {
                for (double askedAt = unixTime(); sleepFor(250ms, stop);) {
                    if (unixTime() - askedAt < pause())
                        continue;
                    const std::scoped_lock asking(m_asking);
                    ask(context, stop);
                    askedAt = unixTime();
                }
            });
        }
        return thread;
    }

private:
    struct Watched {
        store::Job job;
        double askedAt = 0;
        Message told; ///< Why it waits, as its agent last heard.
    };

    /// A controller serves a whole cluster, so one with no updates is asked less and less.
    double pause()
    {
        const std::scoped_lock lock(m_mutex);
        return std::clamp((unixTime() - m_changedAt) / 6, shortestPause, longestPause);
    }

    void ask(Context &context, const std::stop_token &stop)
    {
        QList<store::Job> jobs;
        std::unique_lock lock(m_mutex);
        for (const auto &[id, watched] : m_jobs)
            jobs.append(watched.job);
        lock.unlock();
        if (jobs.isEmpty())
            return;
        // A failure is only logged: the same obstacle meets whoever follows the job.
        const auto scheduler = schedulerFor(context, m_target);
        const auto entries = scheduler ? (*scheduler)->inspect(jobs, stop) : scheduler.error();
        logIfFailed(entries);
        for (const store::Job &job : jobs) {
            if (entries && entries->contains(job.id))
                logIfFailed(passOn(context, job, entries->at(job.id), stop));
        }
        lock.lock();
        for (const store::Job &job : jobs) {
            if (const auto watched = m_jobs.find(job.id); watched != m_jobs.end())
                watched->second.askedAt = unixTime();
        }
    }

    template <typename Request>
    Result<void> tellRanks(Context &context, const store::Job &job, const QueueEntry &entry,
                           const std::stop_token &stop)
    {
        SORTIE_LET(agent, context.connect(m_target, Asking::Never, stop));
        for (int rank = job.request.node.count - 1; rank >= 0; --rank) {
            const auto told = agent->call(Request{protocol::idOfRank(job.id.toStdString(), rank),
                                                  entry.reason, entry.message, entry.namesRank},
                                          stop);
            if (!told && told.error().code != ErrorCode::NotFound)
                return told.error();
        }
        return {};
    }

    Result<void> passOn(Context &context, const store::Job &job, const QueueEntry &entry,
                        const std::stop_token &stop)
    {
        const bool hasEnded = entry.state == QueueEntry::State::Ended;
        std::unique_lock lock(m_mutex);
        if (!hasEnded && m_jobs.at(job.id).told == entry.message)
            return {};
        lock.unlock();
        SORTIE_TRY(hasEnded ? tellRanks<protocol::SettleJob>(context, job, entry, stop)
                            : tellRanks<protocol::ExplainWait>(context, job, entry, stop));
        lock.lock();
        m_jobs.at(job.id).told = entry.message;
        if (hasEnded)
            m_jobs.erase(job.id);
        return {};
    }

    TargetId m_target;
    std::mutex m_asking; ///< Held through a question. Only its holder takes jobs out.
    std::mutex m_mutex;
    std::map<QString, Watched> m_jobs;
    double m_changedAt = 0;
    std::weak_ptr<std::jthread> m_thread;
};

QueueWatch::QueueWatch(Context &context, const store::Job &job)
    : m_context(context), m_id(job.isFollower() ? toQt(job.request.node.lead) : job.id),
      m_queue(Queue::of(context, job.targetId()))
{
    if (const Result<store::Job> leader = job.isFollower() ? context.store().job(m_id) : job)
        m_queue->add(*leader);
    else
        logFailure(leader.error()); // The job is then followed without its scheduler's word.
}

void QueueWatch::refresh(const std::stop_token &stop)
{
    m_queue->askAbout(m_context, m_id, stop);
}

void QueueWatch::keepAsking()
{
    m_asking = m_queue->keepAsking(m_context);
}

void QueueWatch::awaitVerdict(const std::stop_token &stop)
{
    const double giveUpAt = unixTime() + verdictSeconds;
    for (refresh(stop); m_queue->holds(m_id) && unixTime() < giveUpAt && sleepFor(250ms, stop);)
        refresh(stop);
}

Result<void> withdraw(Context &context, const store::Job &job, const std::stop_token &stop)
{
    if (job.request.scheduler.empty() || job.isFollower())
        return {};
    SORTIE_LET(scheduler, schedulerFor(context, job.targetId()));
    return scheduler->withdraw(job, stop);
}

} // namespace sortie::jobs
