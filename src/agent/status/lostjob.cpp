#include "agent/status/lostjob.h"

#include "agent/files/outputs.h"
#include "agent/job/agentlog.h"
#include "agent/job/processtree.h"
#include "agent/status/heldjob.h"
#include "base/phrase.h"
#include "base/units.h"
#include "platform/filestatus.h"
#include "platform/lock.h"
#include "platform/system.h"

#include <csignal>

namespace sortie::agent {

using namespace protocol;

static double lastSignOfLife(const JobFolder &job)
{
    double latest = 0;
    for (const char *name : {"status.json", journalFiles[OutputFile], journalFiles[TelemetryFile]})
        latest = std::max(latest, double(fileStatus(job.path(name)).modified.seconds));
    return latest;
}

static void explainLoss(const JobFolder &job, JobStatus &status)
{
    const bool rebooted = readFile(job.path("boot")).valueOr({}) != bootId();
    status.state = JobState::Failed;
    status.reason = rebooted ? EndReason::MachineRestarted : EndReason::AgentKilled;
    status.message =
        rebooted ? phrase("The machine restarted while the job was running.")
                 : phrase("The job's agent was killed. Some machines end a user's processes at log-out; "
                          "\"loginctl enable-linger\" prevents that.");
    status.message += " " + phrase("What the job had saved can still be fetched.");
}

Result<void> closeAbandoned(const JobFolder &job, JobStatus &status)
{
    status.endedAt = status.startedAt > 0 ? std::max(lastSignOfLife(job), status.startedAt) : unixTime();
    status.expectedEnd = 0;
    for (StepStatus &step : status.steps) {
        if (step.startedAt > 0 && step.endedAt == 0)
            step = {step.name, step.startedAt, std::max(status.endedAt, step.startedAt), -1};
    }
    if (const auto request = job.request(); request && !status.folder.empty()) {
        keepOutputs(job, *request, status);
        if (!request->uploads.empty()) // The keys went with the runner.
            status.warnings.emplace_back(phrase(
                "The job's last outputs may not have reached their bucket. They can still be fetched."));
    }
    return job.writeStatus(status);
}

JobStatus settledStatus(const JobFolder &job)
{
    const bool scheduled = isScheduled(job); // First, since it stops being so once the status is final.
    if (JobStatus status = job.writtenStatus();
        isFinal(status.state) || scheduled || isLocked(job.path("lock")))
        return scheduled && !isFinal(status.state) ? scheduledStatus(job, status) : status;
    const Result<Fd> lock = tryLock(job.path("lock"));
    JobStatus status = job.writtenStatus(); // Again: the runner may have finished in between.
    if (!lock || isFinal(status.state))
        return status;

    for (const pid_t process : processesOfJob(job.id()))
        ::kill(process, SIGKILL);
    explainLoss(job, status);
    logForJob(job, LogLevel::Warning, status.message.english());
    logIfFailed(closeAbandoned(job, status));
    return status;
}

static bool explainsMore(const Reason &reason, const JobStatus &status)
{
    if (reason == EndReason::Vanished)
        return status.reason == EndReason::MachineStopped;
    // That also becomes of the other ranks, once one has failed by itself.
    if (reason == EndReason::PodDeleted)
        return status.reason == EndReason::MachineStopped || status.reason == EndReason::NodeLost;
    return !reason.empty() && isVagueFailure(status);
}

Result<void> settleJob(const JobFolder &job, const SettleJob &request)
{
    listFolder(job.path()); // Makes an NFS client forget what it knew of the folder.
    JobStatus status = job.writtenStatus();
    if (isFinal(status.state)) {
        // The leader knows which rank failed first, and the scheduler knows why.
        const Message message =
            request.namesRank ? request.message : joinMessages({status.firstFailure, request.message});
        if (!explainsMore(request.reason, status) ||
            (status.reason == request.reason && status.message == message))
            return {};
        status.reason = request.reason;
        status.message = message;
        return job.writeStatus(status);
    }
    const bool cancelled = pathExists(job.path("cancel"));
    status.state = cancelled ? JobState::Cancelled : JobState::Failed;
    status.reason = cancelled                ? EndReason::Cancelled
                    : request.reason.empty() ? EndReason::Vanished
                                             : request.reason;
    status.message = cancelled                 ? phrase("The job was cancelled.")
                     : request.message.empty() ? phrase("The scheduler ended the job, and gave no reason.")
                                               : request.message;
    logForJob(job, LogLevel::Info, "The scheduler ended the job: " + status.reason.name() + ".");
    return closeAbandoned(job, status);
}

} // namespace sortie::agent
