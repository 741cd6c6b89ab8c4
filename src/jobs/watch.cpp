#include "jobs/watch.h"

#include "base/wait.h"
#include "platform/files.h"
#include "platform/lock.h"
#include "protocol/watch.h"
#include "store/localfiles.h"
#include "support/text.h"

#include <numeric>

namespace sortie::jobs {

using namespace protocol;
using namespace std::chrono_literals;
using std::chrono::milliseconds;
using Clock = std::chrono::steady_clock;

class Watch::Rounds {
public:
    Rounds(Context &context, const TargetId &target, const Listener &listener, std::stop_token stop)
        : m_context(context), m_target(target), m_listener(listener), m_stop(std::move(stop))
    {
    }

    void add(store::Job job)
    {
        Entry &entry = m_entries[job.id];
        entry = {.job = std::move(job), .hasProblem = entry.hasProblem};
    }

    /// Returns how long to rest before the next.
    milliseconds makeOne(const std::stop_token &wake)
    {
        const Result<milliseconds> rest = m_isOffline ? reconnect() : readUpdate(wake);
        if (std::exchange(m_hasStored, false))
            m_listener.onStored();
        if (rest || rest.error().code == ErrorCode::Cancelled)
            return rest.valueOr(0ms);
        // The first failure may be of a link that went stale, and follow() may know what became of the jobs.
        if (std::exchange(m_isOffline, true)) {
            for (const QString &id : idsOnMachine())
                fail(id, rest.error());
        }
        return std::exchange(m_backOff, std::clamp(2 * m_backOff, 250ms, 15000ms));
    }

private:
    struct Entry {
        store::Job job;
        Digest statusDigest;
        Clock::time_point steppedAt;
        bool hasProblem = false;
    };

    /// Leaves out the jobs that are being launched, whose updates come through the store.
    [[nodiscard]] QStringList idsOnMachine() const
    {
        QStringList ids;
        for (const auto &[id, entry] : m_entries) {
            if (entry.job.status.state != JobState::Uploading || !isLocked(launchLockPath(id)))
                ids.append(id);
        }
        // When an answer was full, those that it left out come first.
        std::ranges::rotate(ids, std::ranges::upper_bound(ids, m_lastAnswered));
        return ids;
    }

    Result<milliseconds> reconnect()
    {
        for (const QString &id : idsOnMachine()) {
            SORTIE_TRY(step(id, nullptr));
            if (m_entries.contains(id))
                break;
        }
        m_isOffline = false;
        return 0ms;
    }

    Result<milliseconds> readUpdate(const std::stop_token &wake)
    {
        WatchJobs request;
        for (const QString &id : idsOnMachine()) {
            if (m_entries.at(id).job.status.state == JobState::Uploading)
                SORTIE_TRY(step(id, nullptr)); // Its launch is over, one way or the other.
            if (const auto entry = m_entries.find(id); entry != m_entries.end())
                request.jobs.push_back(questionFor(entry->second));
        }
        if (request.jobs.empty())
            return m_entries.empty() ? 60000ms : 200ms;
        SORTIE_LET(link, m_context.connect(m_target, Asking::Never, m_stop));
        SORTIE_LET(answer, link->call(request, wake));
        SORTIE_TRY(takeUpdates(request, answer));
        m_backOff = 0ms;
        const bool isBehind = answer.reply.more ||
                              std::ranges::any_of(answer.reply.jobs, &JobUpdate::more, &WatchedUpdate::news);
        // More jobs are read less often, which keeps the work per second for one machine within a bound.
        return isBehind ? 0ms : std::min(2000ms, 15ms * std::ssize(request.jobs));
    }

    /// With no digest, the job is in the answer for certain, and so gets its step.
    static FollowJob questionFor(const Entry &entry)
    {
        const store::Job &job = entry.job;
        // Neither a scheduler's word nor a cancellation that is yet to be delivered shows in the journal.
        const bool isDue = Clock::now() - entry.steppedAt > 2s &&
                           (!job.request.scheduler.empty() || pathExists(cancelRequestPath(job.id)));
        return questionAbout(job.id, isDue || entry.hasProblem ? Digest{} : entry.statusDigest, false);
    }

    Result<void> takeUpdates(const WatchJobs &request, const link::Answer<MachineUpdate> &answer)
    {
        std::string_view rest = answer.body;
        auto question = request.jobs.begin();
        for (const auto &[id, update] : answer.reply.jobs) {
            question = std::ranges::find(question, request.jobs.end(), id, &FollowJob::id);
            if (question == request.jobs.end())
                break;
            const std::string_view bytes =
                rest.substr(0, std::reduce(update.sizes.begin(), update.sizes.end()));
            rest.remove_prefix(bytes.size());
            const UpdateAtHand atHand{*question, {update, std::string(bytes)}};
            m_lastAnswered = toQt(id);
            SORTIE_TRY(stepWhileOnline(toQt(id), &atHand));
        }
        for (const std::string &id : answer.reply.unreadable)
            SORTIE_TRY(stepWhileOnline(toQt(id), nullptr));
        return {};
    }

    /// The machine has just answered, so most failures are the job's own.
    Result<void> stepWhileOnline(const QString &id, const UpdateAtHand *update)
    {
        Result<void> stepped = m_entries.contains(id) ? step(id, update) : Result<void>();
        if (stepped || stepped.error().code == ErrorCode::Cancelled || isConnectionProblem(stepped.error()))
            return stepped;
        fail(id, stepped.error());
        return {};
    }

    Result<void> step(const QString &id, const UpdateAtHand *update)
    {
        Result<store::Job> job = follow(
            m_context, id,
            {.until = Following::Until::CaughtUp, .asking = Asking::Never, .stop = m_stop, .atHand = update});
        if (!job && job.error().code == ErrorCode::NotFound) {
            SORTIE_LET(stored, m_context.store().findJob(id));
            if (!stored) {
                m_entries.erase(id);
                return {};
            }
        }
        SORTIE_TRY(job);
        Entry &entry = m_entries.at(id);
        if (entry.hasProblem)
            m_listener.onProblem(id, std::nullopt);
        const Digest digest = update ? update->answer.reply.statusDigest : Digest{};
        m_hasStored |= !update || digest != entry.statusDigest || job->hasJournal;
        entry = {std::move(*job), digest, Clock::now()};
        if (entry.job.hasJournal || entry.job.targetId() != m_target)
            m_entries.erase(id);
        return {};
    }

    void fail(const QString &id, const Error &error)
    {
        m_entries.at(id).hasProblem = true;
        if (!isConnectionProblem(error))
            m_entries.erase(id);
        m_listener.onProblem(id, error);
    }

    Context &m_context;
    const TargetId &m_target;
    const Listener &m_listener;
    std::stop_token m_stop;
    std::map<QString, Entry> m_entries;
    QString m_lastAnswered;
    milliseconds m_backOff = 0ms;
    bool m_isOffline = false;
    bool m_hasStored = false;
};

void Watch::add(const store::Job &job)
{
    const std::scoped_lock lock(m_mutex);
    m_added.push_back(job);
    m_wake.request_stop();
}

void Watch::run(Context &context, const Listener &listener, const std::stop_token &stop)
{
    Rounds rounds(context, m_target, listener, stop);
    while (!stop.stop_requested()) {
        std::stop_source wake;
        {
            const std::scoped_lock lock(m_mutex);
            m_wake = wake;
            for (store::Job &job : std::exchange(m_added, {}))
                rounds.add(std::move(job));
        }
        const std::stop_callback forward(stop, [&wake] { wake.request_stop(); });
        sleepFor(rounds.makeOne(wake.get_token()), wake.get_token());
    }
}

} // namespace sortie::jobs
