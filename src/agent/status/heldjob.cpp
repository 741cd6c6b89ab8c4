#include "agent/status/heldjob.h"

#include "agent/job/agentlog.h"
#include "agent/run/runner.h"
#include "agent/status/lostjob.h"
#include "agent/status/replicas.h"
#include "base/phrase.h"
#include "base/process.h"
#include "base/textutil.h"
#include "protocol/codec.h"
#include "protocol/ranks.h"

#include <cstdio>
#include <cstdlib>

namespace sortie::agent {

using namespace protocol;

namespace {

/// A worker writes "taken" and then looks for "cancel"; a client does the reverse. So one sees the other.
constexpr const char *takenFile = "taken";
constexpr const char *waitFile = "wait.json";

JobStatus cancelBeforeStart(const JobFolder &job)
{
    const JobStatus status{.state = JobState::Cancelled,
                           .reason = "cancelled",
                           .message = phrase("The job was cancelled before it started."),
                           .endedAt = unixTime()};
    logIfFailed(job.writeStatus(status));
    return status;
}

/// Tells a console which node of which allocation to go to.
Result<void> noteAllocation(const JobFolder &job)
{
    const Variables variables = currentVariables();
    return replaceFile(job.path("allocation"),
                       valueOf(variables, "SLURM_JOB_ID") + " " + valueOf(variables, "SLURMD_NODENAME") +
                           "\n",
                       0666, Durability::Cached);
}

Result<JobStatus> runHeld(const Home &home, const std::string &id)
{
    SORTIE_LET(job, JobFolder::existing(home, id));
    if (JobStatus status = job.writtenStatus(); isFinal(status.state))
        return status;
    SORTIE_LET(request, job.request());
    SORTIE_LET(held, readFile(job.path(heldFile)));
    SORTIE_LET(start, fromJson<StartJob>(held));
    SORTIE_TRY(replaceFile(job.path(takenFile), {}, 0666, Durability::Cached));
    if (pathExists(job.path("cancel")))
        return cancelBeforeStart(job);
    if (request.scheduler == "slurm")
        SORTIE_TRY(noteAllocation(job));
    for (const auto &[name, value] : start.secrets)
        ::setenv(name.c_str(), value.c_str(), 1); // NOLINT(concurrency-mt-unsafe): there is one thread yet.
    runHere(home, job, request, start);
    return job.writtenStatus();
}

bool explainsMore(const std::string &reason, const JobStatus &status)
{
    if (reason == "vanished")
        return status.reason == "machine_stopped";
    if (reason == "pod_deleted") // That also becomes of the other ranks, once one has failed by itself.
        return status.reason == "machine_stopped" || status.reason == "node_lost";
    return !reason.empty() && isVagueFailure(status);
}

/// The leader knows which rank failed first, and the scheduler knows why.
std::string withFirstFailure(const std::string &leads, const std::string &schedulers)
{
    constexpr std::string_view mark = " failed first. ";
    const std::size_t at = leads.find(mark);
    return at == std::string::npos || schedulers.starts_with("Rank ")
               ? schedulers
               : leads.substr(0, at + mark.size()) + schedulers;
}

} // namespace

bool isScheduled(const JobFolder &job)
{
    return pathExists(job.path(heldFile));
}

Result<void> holdJob(const JobFolder &job, const StartJob &start)
{
    SORTIE_TRY(replaceFile(job.path(heldFile), toJson(start), 0600, Durability::Cached));
    SORTIE_TRY(job.writeStatus({.state = JobState::Queued}));
    return replaceFile(job.path("request.json"), toJson(start.job), 0600);
}

JobStatus scheduledStatus(const JobFolder &job, JobStatus written)
{
    const auto wait = [&] {
        return fromJson<ExplainWait>(readFile(job.path(waitFile)).valueOr({})).valueOr({});
    };
    if (hasReplicas(job))
        written = gatherReplicas(job, wait().message);
    if (const std::string why = written.reason == "waiting_for_nodes" ? wait().message : ""; !why.empty())
        written.message += " " + why;
    if (written.startedAt > 0 || isFinal(written.state))
        return written;
    if (pathExists(job.path("cancel")) && !pathExists(job.path(takenFile)))
        return cancelBeforeStart(job);
    const ExplainWait told = wait();
    written.reason = told.reason;
    written.message = told.message;
    return written;
}

Result<void> explainWait(const JobFolder &job, const ExplainWait &request)
{
    return replaceFile(job.path(waitFile), toJson(request), 0666, Durability::Cached);
}

Result<void> settleJob(const JobFolder &job, const SettleJob &request)
{
    listFolder(job.path()); // Makes an NFS client forget what it knew of the folder.
    JobStatus status = job.writtenStatus();
    if (isFinal(status.state)) {
        const std::string message = withFirstFailure(status.message, request.message);
        if (!explainsMore(request.reason, status) ||
            (status.reason == request.reason && status.message == message))
            return {};
        status.reason = request.reason;
        status.message = message;
        return job.writeStatus(status);
    }
    const bool cancelled = pathExists(job.path("cancel"));
    status.state = cancelled ? JobState::Cancelled : JobState::Failed;
    status.reason = cancelled ? "cancelled" : request.reason.empty() ? "vanished" : request.reason;
    status.message = cancelled                 ? phrase("The job was cancelled.")
                     : request.message.empty() ? phrase("The scheduler ended the job, and gave no reason.")
                                               : request.message;
    logForJob(job, LogLevel::Info, "The scheduler ended the job: " + status.reason + ".");
    return closeAbandoned(job, status);
}

int work(const Home &home, const std::string &leaderId, const std::string &rank)
{
    const std::optional<double> number = leadingNumber(rank);
    const Result<JobStatus> status =
        number && *number >= 0 && *number < 1e6
            ? runHeld(home, idOfRank(leaderId, int(*number)))
            : Error{ErrorCode::BadInput, phrase("\"%1\" is not a rank. Give a number from 0.", rank)};
    if (status && status->state == JobState::Succeeded)
        return 0;
    std::fputs(("sortie: " + (status ? status->message : status.error().message) + "\n").c_str(), stderr);
    return 1;
}

} // namespace sortie::agent
