#include "jobs/fetch.h"

#include "jobs/buckets.h"
#include "jobs/fetchorder.h"
#include "jobs/follow.h"
#include "jobs/outages.h"
#include "jobs/ranks.h"
#include "jobs/registration.h"
#include "link/sync/download.h"
#include "platform/files.h"
#include "store/localfiles.h"
#include "support/locks.h"
#include "support/paths.h"

#include <filesystem>

namespace sortie::jobs {

using namespace protocol;

namespace {

Result<Selection> fetchSelection(Context &context, const store::Job &job, Asking asking,
                                 const link::Transfer &transfer)
{
    const std::string folder = outputsFolder(job.id).toStdString();
    const Result<Manifest> outputs = listOutputs(context, job, asking, transfer.stop);
    const QString curves = journalPath(job.id, MetricsFile);
    if (outputs) {
        logIfFailed(catchUp(context, job.id, transfer.stop));
        SORTIE_LET(agent, context.connect(job.targetId(), asking, transfer.stop));
        const auto fetchLogs = [&](const Manifest &logs) {
            logIfFailed(link::download(*agent, {job.request.id, true, logs, folder}, {transfer.stop}));
            return outputsFolder(job.id);
        };
        const Selection selection = selectUnasked(*outputs, roomForOutputs(), {curves, fetchLogs});
        SORTIE_TRY(link::download(*agent, {job.request.id, true, selection.now, folder}, transfer));
        return selection;
    }
    if (!job.status.outputsUploaded || outputs.error().code == ErrorCode::Cancelled)
        return outputs.error();
    Selection selection;
    const auto choose = [&](const Manifest &uploads) {
        selection = selectUnasked(uploads, roomForOutputs(), {curves});
        return selection.now;
    };
    SORTIE_LET(fetched, fetchUploads(job, transfer, {folder, choose}));
    selection.now = fetched;
    return selection;
}

/// Returns what stays on the machines.
Result<Manifest> fetchPart(Context &context, const store::Job &job, Asking asking,
                           const link::Transfer &transfer)
{
    const Result<Fd> lock = awaitLock(jobFolder(job.id).toStdString() + "/fetch.lock", transfer.stop);
    SORTIE_TRY(lock);
    SORTIE_LET(now, context.store().job(job.id));
    if (now.hasOutputs || isPartlyFetched(now))
        return outputsNotFetched(now);
    SORTIE_LET(selection, fetchSelection(context, job, asking, transfer));
    SORTIE_LET(followers, followersOf(context.store(), job));
    for (const store::Job &follower : followers) {
        SORTIE_LET(theirs, listOutputs(context, follower, asking, transfer.stop));
        for (Entry &entry : theirs) {
            entry.path.insert(0, rankFolder(follower));
            selection.lacksModel |= entry.path.ends_with(".distcp"); // Each node has a part of it.
            selection.later.push_back(std::move(entry));
        }
    }
    if (selection.later.empty())
        return Manifest();
    SORTIE_TRY(replaceFile(notFetchedListPath(job.id), encodeManifest(selection.later)));
    if (!selection.lacksModel) { // A version is made of the files in this list.
        std::ranges::sort(selection.now, {}, &Entry::path);
        SORTIE_TRY(replaceFile(outputListPath(job.id), encodeManifest(selection.now)));
        logIfFailed(registerVersion(context, job, transfer.stop));
    }
    return selection.later;
}

} // namespace

std::uint64_t roomForOutputs()
{
    std::error_code ignored;
    const std::filesystem::space_info disk = std::filesystem::space(paths::data().toStdString(), ignored);
    return disk.capacity > 0 ? disk.available : UINT64_MAX; // Some network file systems report no size.
}

std::string notFetchedListPath(const QString &id)
{
    return jobFolder(id).toStdString() + "/not-fetched.manifest";
}

bool isPartlyFetched(const store::Job &job)
{
    return !job.hasOutputs && job.status.outputBytes > automaticFetchBytes &&
           pathExists(notFetchedListPath(job.id));
}

Manifest outputsNotFetched(const store::Job &job)
{
    return isPartlyFetched(job) ? decodeManifest(readFile(notFetchedListPath(job.id)).valueOr({})).valueOr({})
                                : Manifest();
}

Result<Manifest> fetchUnasked(Context &context, const store::Job &job, Asking asking,
                              const link::Transfer &transfer)
{
    if (job.isFinished() && job.status.outputBytes > automaticFetchBytes) {
        Result<Manifest> later =
            throughOutages(transfer, std::bind_front(fetchPart, std::ref(context), std::cref(job), asking),
                           context.hasReached(job.targetId()));
        if (!later || !later->empty())
            return later;
    }
    SORTIE_TRY(fetchOutputs(context, job, asking, transfer));
    return Manifest();
}

} // namespace sortie::jobs
