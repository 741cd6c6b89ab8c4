#include "jobs/fetchto.h"

#include "jobs/buckets.h"
#include "jobs/fetchorder.h"
#include "jobs/outages.h"
#include "jobs/ranks.h"
#include "link/sync/download.h"
#include "platform/files.h"
#include "protocol/storage.h"
#include "store/localfiles.h"
#include "support/text.h"

namespace sortie::jobs {

using namespace protocol;

namespace {

constexpr int attemptLimit = 3;

/// What differs from an earlier rank's file of the same path goes below "rank-N/". `taken` has those.
Result<Manifest> downloadRank(Context &context, const store::Job &rank, const std::string &folder,
                              const Manifest &taken, const link::Transfer &transfer)
{
    std::map<std::string_view, Digest> digests;
    for (const Entry &entry : taken)
        digests.emplace(entry.path, entry.digest);
    SORTIE_LET(outputs, listOutputs(context, rank, Asking::Allowed, transfer.stop));
    Manifest inPlace;
    Manifest apart;
    for (const Entry &entry : inFetchOrder(outputs)) {
        if (const auto earlier = digests.find(entry.path); earlier == digests.end())
            inPlace.push_back(entry);
        else if (earlier->second != entry.digest)
            apart.push_back(entry);
    }
    const std::string below = rankFolder(rank);
    SORTIE_LET(agent, context.connect(rank.targetId(), Asking::Allowed, transfer.stop));
    SORTIE_TRY(link::download(*agent, {rank.request.id, true, inPlace, folder}, transfer));
    SORTIE_TRY(link::download(*agent, {rank.request.id, true, apart, folder + "/" + below}, transfer));
    for (Entry &entry : apart) {
        entry.path.insert(0, below);
        inPlace.push_back(std::move(entry));
    }
    return inPlace;
}

Result<Manifest> downloadStraight(Context &context, const store::Job &job, const std::string &folder,
                                  const link::Transfer &transfer)
{
    Manifest all;
    SORTIE_LET(ranks, ranksOf(context.store(), job));
    for (const store::Job &rank : ranks) {
        // The machine is not waited for where the bucket has them too.
        Result<Manifest> files = throughOutages(
            {transfer.stop, transfer.progress, rank.status.outputsUploaded ? nullptr : transfer.onOutage},
            [&](const link::Transfer &attempt) { return downloadRank(context, rank, folder, all, attempt); },
            context.hasReached(rank.targetId()));
        if (!files && rank.status.outputsUploaded && files.error().code != ErrorCode::Cancelled &&
            files.error().code != ErrorCode::DiskFull) {
            const std::string below = rank.id == job.id ? "" : rankFolder(rank);
            SORTIE_LET(uploads, fetchUploads(rank, transfer, {folder + (below.empty() ? "" : "/") + below}));
            for (Entry &entry : uploads)
                entry.path.insert(0, below);
            files = uploads;
        }
        SORTIE_TRY(files);
        all.insert(all.end(), files->begin(), files->end());
    }
    std::ranges::sort(all, {}, &Entry::path);
    return all;
}

Result<void> addFilesBelow(Context &context, const store::Job &job, const std::string &folder,
                           Manifest &files, const std::stop_token &stop)
{
    SORTIE_LET(entries, listWorkspace(context, job, folder, stop));
    for (Entry &entry : entries) {
        entry.path = folder + "/" + entry.path;
        if (entry.kind == Entry::Kind::Folder)
            SORTIE_TRY(addFilesBelow(context, job, entry.path, files, stop));
        else
            files.push_back(std::move(entry));
    }
    return {};
}

Result<void> addDigests(link::AgentLink &agent, const store::Job &job, Manifest &files,
                        const std::stop_token &stop)
{
    constexpr std::size_t batchSize = 32; // The agent gives each request a thread.
    for (std::size_t start = 0; start < files.size(); start += batchSize) {
        std::vector<link::AgentLink::Ticket> tickets(std::min(batchSize, files.size() - start));
        for (std::size_t index = 0; index < tickets.size(); ++index)
            tickets[index] = agent.send(DigestFile{job.request.id}, files[start + index].path);
        for (std::size_t index = 0; index < tickets.size(); ++index) {
            SORTIE_LET(facts, agent.collect<DigestFile>(tickets[index], stop));
            files[start + index].size = facts.reply.size;
            files[start + index].digest = facts.reply.digest;
        }
    }
    return {};
}

Result<Manifest> downloadPath(Context &context, const store::Job &job, const std::string &path,
                              const QString &folder, const link::Transfer &transfer)
{
    SORTIE_LET(agent, context.connect(job.targetId(), Asking::Allowed, transfer.stop));
    Manifest files;
    SORTIE_TRY(addFilesBelow(context, job, path, files, transfer.stop));
    if (files.empty()) // A file lists as an empty folder.
        files.push_back({path});
    // A trainer may be rewriting its checkpoint just now, which shows as a wrong checksum.
    for (int attempt = 1;; ++attempt) {
        SORTIE_TRY(addDigests(*agent, job, files, transfer.stop));
        const Result<void> fetched =
            link::download(*agent, {job.request.id, false, files, folder.toStdString()}, transfer);
        if (fetched)
            return files;
        if (fetched.error().code != ErrorCode::Busy || attempt == attemptLimit)
            return fetched.error();
    }
}

} // namespace

Result<Manifest> fetchOutputsTo(Context &context, const store::Job &job, const QString &folder,
                                const link::Transfer &transfer)
{
    if (job.hasOutputs || !job.isFinished() || job.status.outputBytes <= roomForOutputs() / 2) {
        Result<Manifest> outputs = fetchOutputs(context, job, Asking::Allowed, transfer);
        if (outputs && folder != outputsFolder(job.id))
            SORTIE_TRY(copyFiles(*outputs, outputsFolder(job.id), folder));
        if (outputs ||
            outputs.error().code != ErrorCode::DiskFull) // A quota does not show in the free space.
            return outputs;
    }
    return downloadStraight(context, job, folder.toStdString(), transfer);
}

Result<Manifest> fetchPathTo(Context &context, const store::Job &job, const std::string &path,
                             const QString &folder, const link::Transfer &transfer)
{
    Result<Manifest> files = throughOutages(
        transfer,
        [&](const link::Transfer &attempt) { return downloadPath(context, job, path, folder, attempt); },
        context.hasReached(job.targetId()));
    if (files || files.error().code != ErrorCode::NotFound || !job.hasOutputs)
        return files;
    // The machine's copy of an output may have been deleted once it was fetched.
    Manifest here = decodeManifest(readFile(outputListPath(job.id)).valueOr({})).valueOr({});
    std::erase_if(here, [&](const Entry &entry) { return !liesWithin(entry.path, path); });
    if (here.empty())
        return files;
    if (folder != outputsFolder(job.id))
        SORTIE_TRY(copyFiles(here, outputsFolder(job.id), folder));
    return here;
}

Result<QString> fetchFile(Context &context, const store::Job &job, const std::string &path,
                          const link::Transfer &transfer)
{
    const QString folder = fetchedFilesFolder(job.id);
    SORTIE_TRY(fetchPathTo(context, job, path, folder, transfer));
    return folder + '/' + toQt(path);
}

} // namespace sortie::jobs
