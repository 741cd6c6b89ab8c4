#include "jobs/fetch.h"

#include "jobs/allranks.h"
#include "jobs/buckets.h"
#include "jobs/fetchorder.h"
#include "jobs/fetchto.h"
#include "jobs/registration.h"
#include "link/sync/download.h"
#include "platform/files.h"
#include "store/localfiles.h"
#include "support/locks.h"
#include "support/text.h"

namespace sortie::jobs {

using namespace protocol;

namespace {

constexpr int attemptLimit = 3;

std::optional<Manifest> outputsAtHand(const store::Job &job)
{
    if (pathExists(notFetchedListPath(job.id)))
        return std::nullopt;
    // Whatever cannot be read here is fetched again.
    const Result<std::string> list = readFile(outputListPath(job.id));
    const Result<Manifest> manifest = list ? decodeManifest(*list) : list.error();
    const std::string folder = outputsFolder(job.id).toStdString();
    const auto isThere = [&](const Entry &entry) {
        return digestOfFile(folder + "/" + entry.path).valueOr({}) == entry.digest;
    };
    return manifest && std::ranges::all_of(*manifest, isThere) ? std::optional(*manifest) : std::nullopt;
}

Result<Manifest> downloadOutputs(Context &context, const store::Job &job, Asking asking,
                                 const link::Transfer &transfer)
{
    SORTIE_LET(manifest, listOutputs(context, job, asking, transfer.stop));
    SORTIE_LET(agent, context.connect(job.target, asking, transfer.stop));
    SORTIE_TRY(link::download(
        *agent, {job.id.toStdString(), true, inFetchOrder(manifest), outputsFolder(job.id).toStdString()},
        transfer));
    return manifest;
}

Result<Manifest> fetchFromMachine(Context &context, const store::Job &job, Asking asking,
                                  const link::Transfer &transfer)
{
    Result<Manifest> manifest = downloadOutputs(context, job, asking, transfer);
    for (int attempt = 1;
         attempt < attemptLimit && !manifest && manifest.error().code == ErrorCode::Disconnected; ++attempt)
        manifest = downloadOutputs(context, job, asking, transfer);
    return manifest;
}

/// Whether the job was cut off with its machine, so that nobody counted what it had uploaded.
bool mayHaveUncountedUploads(const store::Job &job)
{
    const auto wasReached = [](const StepStatus &step) { return step.name == "upload" && step.endedAt > 0; };
    return !job.request.uploads.empty() && job.status.startedAt > 0 && job.status.outputCount == 0 &&
           std::ranges::none_of(job.status.steps, wasReached);
}

bool isComplete(const Manifest &uploads, const store::Job &job)
{
    return job.status.outputCount == 0 ||
           (job.status.outputsUploaded && uploads.size() >= job.status.outputCount);
}

/// A part of the outputs will do only where there is no use in waiting for the machine.
Result<Manifest> fetchFromBucket(const store::Job &job, const Error &machineProblem,
                                 const link::Transfer &transfer)
{
    const Result<Manifest> uploads = fetchUploads(job, transfer);
    if (!uploads && uploads.error().code == ErrorCode::Cancelled)
        return uploads.error();
    if (uploads &&
        (isComplete(*uploads, job) || (machineProblem.code == ErrorCode::Gone && !uploads->empty())))
        return *uploads;
    const QString lack =
        uploads ? Tr::tr("The job's bucket has only %1 of its %2 outputs as it left them.")
                      .arg(uploads->size())
                      .arg(job.status.outputCount)
                : Tr::tr("The job's bucket cannot be read either. %1").arg(messageOf(uploads.error()));
    return Error{machineProblem.code, machineProblem.message + ' ' + lack.toStdString(),
                 machineProblem.detail};
}

} // namespace

Result<Manifest> fetchOutputs(Context &context, const store::Job &job, Asking asking,
                              const link::Transfer &transfer)
{
    if (!job.isFinished())
        return makeError(
            ErrorCode::Busy,
            Tr::tr(
                "Job %1 is still running, so it has no outputs yet. Wait for it, or fetch one file by its path.")
                .arg(job.id));
    if (job.status.outputCount == 0 && !mayHaveUncountedUploads(job))
        return Manifest();
    // The window, a command and the supervisor may all be after them.
    const Result<Fd> lock = awaitLock(jobFolder(job.id).toStdString() + "/fetch.lock", transfer.stop);
    if (!lock)
        return lock.error();
    if (const auto manifest = outputsAtHand(job)) {
        // Whoever fetched them may have been killed before it could say so.
        if (!job.hasOutputs)
            SORTIE_TRY(context.store().markOutputsFetched(job.id));
        return *manifest;
    }
    Result<Manifest> manifest = fetchFromMachine(context, job, asking, transfer);
    if (!manifest && !job.request.uploads.empty() && manifest.error().code != ErrorCode::Cancelled &&
        manifest.error().code != ErrorCode::DiskFull) {
        SORTIE_LET(own, withOwnOutputs(context, job, asking, transfer.stop));
        manifest = fetchFromBucket(own, manifest.error(), transfer);
        if (manifest && !isComplete(*manifest, own))
            return manifest; // A stopped machine's disk may have the rest, so they do not count as fetched.
    }
    SORTIE_TRY(manifest);
    manifest = addFollowersOutputs(context, job, *manifest, asking, transfer);
    SORTIE_TRY(manifest);
    SORTIE_TRY(replaceFile(outputListPath(job.id), encodeManifest(*manifest)));
    removeTree(notFetchedListPath(job.id));
    SORTIE_TRY(context.store().markOutputsFetched(job.id));
    logIfFailed(registerVersion(context, job, transfer.stop)); // Else catchUpVersions() tries again.
    return manifest;
}

Result<Manifest> listOutputs(Context &context, const store::Job &job, Asking asking,
                             const std::stop_token &stop)
{
    SORTIE_LET(agent, context.connect(job.target, asking, stop));
    SORTIE_LET(answer, agent->call(ListOutputs{job.id.toStdString()}, stop));
    return link::manifestIn(answer.body);
}

Result<void> copyFiles(const Manifest &files, const QString &from, const QString &to)
{
    for (const Entry &entry : files)
        SORTIE_TRY(copyFile(from.toStdString() + "/" + entry.path, to.toStdString() + "/" + entry.path));
    return {};
}

Result<Manifest> listWorkspace(Context &context, const store::Job &job, const std::string &folder,
                               const std::stop_token &stop)
{
    SORTIE_LET(agent, context.connect(job.target, Asking::Allowed, stop));
    SORTIE_LET(answer, agent->call(ListFolder{job.id.toStdString()}, stop, folder));
    return link::manifestIn(answer.body);
}

Result<QString> fetchFile(Context &context, const store::Job &job, const std::string &path,
                          const link::Transfer &transfer)
{
    const QString folder = fetchedFilesFolder(job.id);
    SORTIE_TRY(fetchPathTo(context, job, path, folder, transfer));
    return folder + '/' + toQt(path);
}

} // namespace sortie::jobs
