#include "jobs/follow.h"

#include "base/wait.h"
#include "jobs/agentlog.h"
#include "jobs/origin.h"
#include "jobs/queuewatch.h"
#include "jobs/rentedjobs.h"
#include "platform/files.h"
#include "platform/lock.h"
#include "protocol/queue.h"
#include "store/localfiles.h"
#include "support/text.h"

namespace sortie::jobs {

using namespace protocol;
using namespace std::chrono_literals;

namespace {

class Follower {
public:
    Follower(Context &context, store::Job job, const Following &how)
        : m_context(context), m_job(std::move(job)), m_how(how), m_atHand(how.atHand),
          m_statusDigest(how.atHand ? how.atHand->question.statusDigest : Digest())
    {
    }

    Result<store::Job> run()
    {
        for (auto pause = 250ms; !isComplete();) {
            if (m_how.stop.stop_requested())
                return cancelledError();
            const Result<bool> more = isBeingLaunched() ? watchLaunch() : readUpdate();
            if (!more && !(waitsForEnd() && isConnectionProblem(more.error())))
                return more.error();
            if (!more) {
                m_how.onOffline(more.error());
                // So that the first answer comes at once, and shows that the link is back.
                m_statusDigest = {};
                sleepFor(pause, m_how.stop);
            } else if (!*more && !waitsForEnd()) {
                break;
            }
            pause = more ? 250ms : std::min(2 * pause, 15000ms);
        }
        return m_job;
    }

private:
    [[nodiscard]] bool waitsForEnd() const { return m_how.until == Following::Until::Finished; }
    [[nodiscard]] bool isComplete() const
    {
        return m_job.isFinished() && (m_job.hasJournal || leavesJournal());
    }
    /// A scheduler's job is cleaned up after its end, and may take its journal with it.
    [[nodiscard]] bool leavesJournal() const
    {
        return m_how.statusOnly && (m_job.request.scheduler.empty() || !m_job.isFinished());
    }
    [[nodiscard]] bool isBeingLaunched() const
    {
        return m_job.status.state == JobState::Uploading && isLocked(launchLockPath(m_job.id));
    }

    Result<bool> watchLaunch()
    {
        if (waitsForEnd())
            sleepFor(100ms, m_how.stop);
        const Message phase = m_job.status.message;
        SORTIE_TRY(reload());
        if (m_job.status.message != phase)
            m_how.onUpdate(m_job);
        return false;
    }

    Result<void> reload()
    {
        SORTIE_LET(job, m_context.store().job(m_job.id));
        m_job = std::move(job);
        return {};
    }

    /// Returns whether the journal already has more.
    Result<bool> readUpdate()
    {
        const auto connected = m_context.connect(m_job.targetId(), m_how.asking, m_how.stop);
        if (!connected)
            return connected.error().code == ErrorCode::Gone ? recordGone(connected.error())
                                                             : connected.error();
        const std::shared_ptr<link::AgentLink> &link = *connected;
        const std::string id = m_job.id.toStdString();
        if (const std::string cancelFile = cancelRequestPath(m_job.id);
            pathExists(cancelFile) && link->call(CancelJob{id}, m_how.stop))
            removeFile(cancelFile);

        watchQueue();
        const UpdateAtHand *atHand = std::exchange(m_atHand, nullptr);
        const FollowJob request =
            atHand ? atHand->question
                   : questionAbout(m_job.id, waitsForEnd() ? m_statusDigest : Digest{}, leavesJournal());
        const auto answer = atHand ? atHand->answer : link->call(request, m_how.stop);
        if (!answer && answer.error().code == ErrorCode::NotFound)
            return recordAbsence();
        SORTIE_TRY(answer);
        SORTIE_TRY(append(request, *answer));
        if (m_queue && isVagueFailure(answer->reply.status) && !std::exchange(m_hasVerdict, true)) {
            m_queue->awaitVerdict(m_how.stop);
            return true;
        }
        if (!request.statusOnly && isFinal(answer->reply.status.state)) {
            store::Job ended = m_job;
            ended.status = answer->reply.status;
            const Result<void> origin = fetchOrigin(*link, ended, m_how.stop);
            if (!origin && (isConnectionProblem(origin.error()) || m_how.stop.stop_requested()))
                return origin.error();
            // A rented machine or a pod may be gone by the time that someone asks what went wrong.
            if (!answer->reply.more &&
                (ended.status.state == JobState::Failed || !ended.status.warnings.empty()))
                logIfFailed(fetchAgentLog(*link, m_job.id, m_how.stop));
        }
        SORTIE_TRY(record(answer->reply, request.statusOnly));
        m_how.onUpdate(m_job);
        // A chatty job is read in batches, not a line at a time.
        if (!answer->body.empty() && !answer->reply.more && !isComplete() && waitsForEnd())
            sleepFor(15ms, m_how.stop);
        return answer->reply.more ? !atHand : m_job.isFinished() && !isComplete();
    }

    void watchQueue()
    {
        if (m_job.request.scheduler.empty() || m_job.isFinished() || m_queue)
            return;
        m_queue.emplace(m_context, m_job);
        waitsForEnd() ? m_queue->keepAsking() : m_queue->refresh(m_how.stop);
    }

    [[nodiscard]] std::string path(std::size_t index) const
    {
        return journalPath(m_job.id, JournalFile(index)).toStdString();
    }

    Result<void> append(const FollowJob &request, const link::Answer<JobUpdate> &answer) const
    {
        std::string_view rest = answer.body;
        for (std::size_t index = 0; index < journalFiles.size(); ++index) {
            const std::string_view bytes = rest.substr(0, answer.reply.sizes.at(index));
            rest.remove_prefix(bytes.size());
            if (bytes.empty())
                continue;
            SORTIE_TRY(makeFolders(jobFolder(m_job.id).toStdString()));
            SORTIE_LET(file, openFile(path(index), OpenMode::Write));
            seekTo(file.get(), request.offsets.at(index));
            SORTIE_TRY(writeAll(file.get(), bytes, path(index)));
        }
        return {};
    }

    Result<void> record(const JobUpdate &update, bool statusOnly)
    {
        if (std::exchange(m_statusDigest, update.statusDigest) != update.statusDigest) {
            SORTIE_LET(status, withProvidersWord(m_context, m_job, update.status, m_how.stop));
            SORTIE_TRY(m_context.store().saveStatus(m_job.id, status));
            m_job.status = status;
        }
        m_job.hasJournal = m_job.isFinished() && !update.more && !statusOnly;
        return m_job.hasJournal ? close() : Result<void>();
    }

    Result<void> close()
    {
        // Removing the job tries again.
        const Result<void> withdrawn = withdraw(m_context, m_job, m_how.stop);
        if (!withdrawn && withdrawn.error().code == ErrorCode::Cancelled)
            return withdrawn.error();
        logIfFailed(withdrawn);
        return m_context.store().markJournalCopied(m_job.id);
    }

    Result<bool> recordGone(const Error &gone)
    {
        SORTIE_TRY(reload());
        const Result<void> settled = settleGoneJob(m_context, m_job, gone, m_how.stop);
        SORTIE_TRY(reload());
        m_how.onUpdate(m_job);
        SORTIE_TRY(settled);
        return false;
    }

    Result<bool> recordAbsence()
    {
        SORTIE_TRY(reload());
        if (!m_job.isFinished()) {
            JobStatus status = m_job.status;
            const bool neverStarted = status.state == JobState::Uploading;
            status.state = JobState::Failed;
            status.reason = neverStarted ? EndReason::LaunchInterrupted : EndReason::Lost;
            status.message =
                neverStarted
                    ? Tr::tr(
                          "The launch was interrupted before the job started. Run it again: the upload goes on where it stopped.")
                    : Tr::tr("The job's folder is no longer on %1.").arg(m_job.target);
            status.endedAt = unixTime();
            SORTIE_TRY(m_context.store().saveStatus(m_job.id, status));
        }
        SORTIE_TRY(close());
        SORTIE_TRY(reload());
        m_how.onUpdate(m_job);
        return false;
    }

    Context &m_context;
    store::Job m_job;
    const Following &m_how;
    const UpdateAtHand *m_atHand; ///< Until it is used.
    Digest m_statusDigest;
    std::optional<QueueWatch> m_queue;
    bool m_hasVerdict = false;
};

} // namespace

Result<store::Job> follow(Context &context, const QString &id, const Following &how)
{
    SORTIE_LET(job, context.store().job(id));
    return Follower(context, std::move(job), how).run();
}

Result<store::Job> catchUp(Context &context, const QString &id, const std::stop_token &stop)
{
    return follow(context, id, {.until = Following::Until::CaughtUp, .asking = Asking::Never, .stop = stop});
}

Result<store::Job> refreshStatus(Context &context, const QString &id, Asking asking,
                                 const std::stop_token &stop)
{
    return follow(context, id,
                  {.until = Following::Until::CaughtUp, .statusOnly = true, .asking = asking, .stop = stop});
}

FollowJob questionAbout(const QString &id, const Digest &statusDigest, bool statusOnly)
{
    FollowJob question{id.toStdString(), statusDigest, {}, statusOnly};
    for (std::size_t index = 0; index < journalFiles.size(); ++index)
        question.offsets.at(index) = fileSize(journalPath(id, JournalFile(index)).toStdString());
    return question;
}

} // namespace sortie::jobs
