#include "jobs/fetch.h"

#include "jobs/buckets.h"
#include "jobs/follow.h"
#include "jobs/outages.h"
#include "jobs/ranks.h"
#include "jobs/registration.h"
#include "link/sync/download.h"
#include "platform/files.h"
#include "platform/hardlink.h"
#include "store/localfiles.h"
#include "support/locks.h"
#include "support/text.h"

namespace sortie::jobs {

using namespace protocol;

namespace {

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
    SORTIE_LET(agent, context.connect(job.targetId(), asking, transfer.stop));
    SORTIE_TRY(link::download(
        *agent, {job.id.toStdString(), true, inFetchOrder(manifest), outputsFolder(job.id).toStdString()},
        transfer));
    return manifest;
}

/// Goes on after a cut, but does not wait: the bucket may have them too.
Result<Manifest> fetchFromMachine(Context &context, const store::Job &job, Asking asking,
                                  const link::Transfer &transfer)
{
    if (job.request.uploads.empty())
        return downloadOutputs(context, job, asking, transfer);
    return throughOutages({transfer.stop, transfer.progress}, [&](const link::Transfer &attempt) {
        return downloadOutputs(context, job, asking, attempt);
    });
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
    const Message lack =
        uploads ? Tr::tr("The job's bucket has only %1 of its %2 outputs as it left them.")
                      .arg(uploads->size())
                      .arg(job.status.outputCount)
                : Tr::tr("The job's bucket cannot be read either. %1").arg(uploads.error().message);
    return Error{machineProblem.code, machineProblem.message + ' ' + lack, machineProblem.detail};
}

/// They ended before their leader, though nobody may have read that yet.
Result<QList<store::Job>> endedFollowers(Context &context, const store::Job &job, Asking asking,
                                         const std::stop_token &stop)
{
    SORTIE_LET(followers, followersOf(context.store(), job));
    for (store::Job &follower : followers) {
        if (follower.isFinished() || lostANode(job))
            continue;
        if (const Result<store::Job> now = refreshStatus(context, follower.id, asking, stop))
            follower = *now;
        else if (store::isFailure(now.error()))
            return now.error();
    }
    return followers;
}

/// A leader counts its followers' outputs among its own. This is the job with only those on its own machine.
Result<store::Job> withOwnOutputs(Context &context, store::Job job, Asking asking,
                                  const std::stop_token &stop)
{
    SORTIE_LET(followers, endedFollowers(context, job, asking, stop));
    for (const store::Job &follower : followers)
        job.status.outputCount -= std::min(job.status.outputCount, follower.status.outputCount);
    return job;
}

/// Fetches the followers' outputs, and adds them to the leader's, whose list is `own`. A file that differs
/// from an earlier rank's at the same path goes below "rank-N".
Result<Manifest> addFollowersOutputs(Context &context, const store::Job &job, Manifest own, Asking asking,
                                     const link::Transfer &transfer)
{
    if (job.request.node.count == 1 || own.size() >= job.status.outputCount)
        return own;
    std::map<std::string, Digest> taken;
    for (const Entry &entry : own)
        taken.emplace(entry.path, entry.digest);
    SORTIE_LET(followers, endedFollowers(context, job, asking, transfer.stop));
    for (const store::Job &follower : followers) {
        Result<Manifest> theirs = fetchOutputs(context, follower, asking, transfer);
        // Of a failed job, what can be had will do.
        if (!theirs && (transfer.stop.stop_requested() || store::isFailure(theirs.error()) ||
                        theirs.error().code == ErrorCode::DiskFull ||
                        (job.status.state == JobState::Succeeded && theirs.error().code != ErrorCode::Gone)))
            return theirs.error();
        for (Entry &entry : theirs.valueOr({})) {
            const std::string from = outputsFolder(follower.id).toStdString() + "/" + entry.path;
            const auto [earlier, isNew] = taken.emplace(entry.path, entry.digest);
            if (!isNew && earlier->second == entry.digest)
                continue;
            if (!isNew)
                entry.path = rankFolder(follower) + entry.path;
            SORTIE_TRY(linkOrCopy(from, outputsFolder(job.id).toStdString() + "/" + entry.path));
            own.push_back(std::move(entry));
        }
    }
    std::ranges::sort(own, {}, &Entry::path);
    return own;
}

Result<Manifest> tryToFetch(Context &context, const store::Job &job, Asking asking,
                            const link::Transfer &transfer)
{
    // The window, a command and the supervisor may all be after them.
    const Result<Fd> lock = awaitLock(jobFolder(job.id).toStdString() + "/fetch.lock", transfer.stop);
    SORTIE_TRY(lock);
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
    return throughOutages(transfer, std::bind_front(tryToFetch, std::ref(context), std::cref(job), asking),
                          context.hasReached(job.targetId()));
}

Result<Manifest> listOutputs(Context &context, const store::Job &job, Asking asking,
                             const std::stop_token &stop)
{
    SORTIE_LET(agent, context.connect(job.targetId(), asking, stop));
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
    SORTIE_LET(agent, context.connect(job.targetId(), Asking::Allowed, stop));
    SORTIE_LET(answer, agent->call(ListFolder{job.id.toStdString()}, stop, folder));
    return link::manifestIn(answer.body);
}

} // namespace sortie::jobs
