#include "agent/status/heldjob.h"

#include "agent/job/loginnode.h"
#include "agent/status/replicas.h"
#include "base/phrase.h"
#include "base/units.h"
#include "protocol/codec.h"

namespace sortie::agent {

using namespace protocol;

constexpr const char *waitFile = "wait.json";

JobStatus cancelBeforeStart(const JobFolder &job)
{
    const JobStatus status{.state = JobState::Cancelled,
                           .reason = EndReason::Cancelled,
                           .message = phrase("The job was cancelled before it started."),
                           .endedAt = unixTime()};
    logIfFailed(job.writeStatus(status));
    return status;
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
    if (const Message why = written.reason == EndReason::WaitingForNodes ? wait().message : ""; !why.empty())
        written.message += " " + why;
    if (written.startedAt > 0 || isFinal(written.state))
        return written;
    if (pathExists(job.path("cancel")) && !pathExists(job.path(takenFile)))
        return cancelBeforeStart(job);
    const LoginNode login(job);
    const JobStatus fetch = login.fetchingBench().writtenStatus();
    if (fetch.state == JobState::Queued && login.isFetching()) {
        written.reason = EndReason::WaitingInQueue;
        written.message = fetch.message;
        written.steps = fetch.steps;
        written.progress = fetch.progress;
        return written;
    }
    const ExplainWait told = wait();
    written.reason = told.reason;
    written.message = joinMessages({told.message, joinMessages(fetch.warnings)});
    return written;
}

Result<void> explainWait(const JobFolder &job, const ExplainWait &request)
{
    return replaceFile(job.path(waitFile), toJson(request), 0666, Durability::Cached);
}

void forgetWait(const JobFolder &job)
{
    removeFile(job.path(waitFile));
}

} // namespace sortie::agent
