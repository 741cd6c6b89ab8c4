#include "agent/status/lostjob.h"

#include "agent/files/outputs.h"
#include "agent/job/agentlog.h"
#include "agent/job/processtree.h"
#include "agent/status/heldjob.h"
#include "base/lock.h"
#include "base/phrase.h"
#include "base/units.h"

#include <csignal>
#include <sys/stat.h>

namespace sortie::agent {

using namespace protocol;

static double lastSignOfLife(const JobFolder &job)
{
    double latest = 0;
    for (const char *name : {"status.json", journalFiles[OutputFile], journalFiles[TelemetryFile]}) {
        if (struct stat status{}; ::stat(job.path(name).c_str(), &status) == 0)
            latest = std::max(latest, double(status.st_mtime));
    }
    return latest;
}

static void explainLoss(const JobFolder &job, JobStatus &status)
{
    const bool rebooted = readFile(job.path("boot")).valueOr({}) != bootId();
    status.state = JobState::Failed;
    status.reason = rebooted ? "machine_restarted" : "agent_killed";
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
    logForJob(job, LogLevel::Warning, status.message);
    logIfFailed(closeAbandoned(job, status));
    return status;
}

} // namespace sortie::agent
