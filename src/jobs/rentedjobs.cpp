#include "jobs/rentedjobs.h"

#include "jobs/buckets.h"
#include "jobs/ranks.h"
#include "platform/files.h"
#include "platform/filestatus.h"
#include "protocol/manifest.h"
#include "store/localfiles.h"
#include "support/text.h"

namespace sortie::jobs {

using namespace protocol;

namespace {

void notePreemption(JobStatus &status, const store::Job &job, const MachineFate &machine)
{
    status.state = JobState::Failed;
    status.reason = EndReason::Preempted;
    status.message = Tr::tr("%1 took the machine back; the script did not fail.").arg(machine.provider) +
                     ' ' +
                     (job.request.attempt.retriesLeft > 0
                          ? Tr::tr("The job goes on as a new attempt.")
                          : Tr::tr("With job.retries, such a job goes on from its last checkpoint."));
    status.detail = machine.note.toStdString();
}

void noteRelease(JobStatus &status, const store::Job &job, const Error &gone)
{
    status.state = JobState::Failed;
    if (pathExists(cancelRequestPath(job.id))) {
        status.state = JobState::Cancelled;
        status.reason = EndReason::Cancelled;
        status.message = Tr::tr("The job was cancelled.");
    } else if (job.status.state == JobState::Uploading) {
        status.reason = EndReason::LaunchInterrupted;
        status.message = Tr::tr("The launch was interrupted before the job started. Run it again.");
    } else {
        status.reason = EndReason::MachineReleased;
        status.message = gone.message + ' ' + Tr::tr("Sortie did not see how the job ended.");
    }
}

} // namespace

Result<JobStatus> withProvidersWord(Context &context, const store::Job &job, JobStatus status,
                                    const std::stop_token &stop)
{
    if (status.state != JobState::Failed || job.request.billing.hourlyPrice <= 0 ||
        status.reason.is(Reason::Cap))
        return status;
    SORTIE_LET(ranks, ranksOf(context.store(), job));
    for (const store::Job &rank : ranks) {
        const auto machine = context.target(rank.targetId())->fate(true, stop);
        if (!machine && store::isFailure(machine.error()))
            return machine.error();
        if (machine && machine->wasPreempted) {
            notePreemption(status, job, *machine);
            break;
        }
    }
    return status;
}

Result<void> settleGoneJob(Context &context, const store::Job &job, const Error &gone,
                           const std::stop_token &stop)
{
    const store::Store &store = context.store();
    const Result<JobStatus> recorded = fetchRecord(job, stop);
    if (recorded) {
        SORTIE_LET(status, withProvidersWord(context, job, *recorded, stop));
        SORTIE_TRY(store.saveStatus(job.id, status));
        return store.markJournalCopied(job.id);
    }
    if (stop.stop_requested() || isConnectionProblem(recorded.error()))
        return recorded.error();
    SORTIE_LET(machine, context.target(job.targetId())->fate(false, stop));
    if (!job.isFinished()) {
        JobStatus status = job.status;
        status.endedAt = status.endedAt > 0       ? status.endedAt
                         : machine.releasedAt > 0 ? machine.releasedAt
                                                  : unixTime();
        status.expectedEnd = 0;
        if (machine.wasPreempted && !pathExists(cancelRequestPath(job.id)))
            notePreemption(status, job, machine);
        else if (!machine.hasDisk)
            noteRelease(status, job, gone);
        SORTIE_TRY(store.saveStatus(job.id, status));
    }
    return machine.hasDisk ? gone : store.markJournalCopied(job.id);
}

Result<void> adoptAsOutputs(const store::Store &store, const store::Job &job, const QString &folder)
{
    Manifest files;
    walkTree(folder.toStdString(), [&](const std::string &path, const FileStatus &file) {
        if (file.isFile())
            files.push_back({.path = path, .size = file.size});
        return true;
    });
    for (Entry &file : files) {
        const std::string path = outputsFolder(job.id).toStdString() + "/" + file.path;
        SORTIE_TRY(copyFile(folder.toStdString() + "/" + file.path, path));
        SORTIE_LET(digest, digestOfFile(path));
        file.digest = digest;
    }
    SORTIE_TRY(replaceFile(outputListPath(job.id), encodeManifest(files)));
    JobStatus status = job.status;
    status.outputCount = files.size();
    status.outputBytes = totalSize(files);
    SORTIE_TRY(store.markOutputsFetched(job.id));
    return store.saveStatus(job.id, status);
}

} // namespace sortie::jobs
