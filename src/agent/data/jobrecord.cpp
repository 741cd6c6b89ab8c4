#include "agent/data/jobrecord.h"

#include "net/upload.h"
#include "protocol/codec.h"
#include "protocol/jobrecord.h"
#include "protocol/service.h"

#include <fcntl.h>

namespace sortie::agent {

using namespace protocol;

static Result<void> send(net::TransferPool &pool, const std::string &path, const BucketAddress &object)
{
    if (!pathExists(path))
        return {};
    SORTIE_LET(file, openFile(path, O_RDONLY));
    // Not in the job's name, or it would count among its outputs.
    const net::Upload upload{object, file.get(), fileSize(path), "record"};
    return upload.size > net::TransferPool::largestWhole
               ? net::uploadInParts(pool, upload, [] { return Result<void>(); })
               : net::uploadWhole(pool.settings(), pool.client(), upload);
}

Result<void> uploadRecord(const JobFolder &job, const JobRequest &request, const JobStatus &status,
                          net::TransferSettings settings)
{
    const std::optional<BucketAddress> folder = recordFolderOf(request);
    if (!folder)
        return {};
    settings.timeoutSeconds = std::min(settings.timeoutSeconds, 30.0); // The machine is billed meanwhile.
    net::TransferPool pool(std::move(settings));
    const auto sendAs = [&](const std::string &path, const char *name) {
        return send(pool, path, {folder->bucket, folder->key + name});
    };
    for (const char *name : journalFiles)
        SORTIE_TRY(sendAs(job.path(name), name));
    SORTIE_TRY(sendAs(job.path(std::string("outputs/") + originFile), "origin.json"));
    SORTIE_TRY(replaceFile(job.path("record.json"), toJson(status), 0600, Durability::Cached));
    return sendAs(job.path("record.json"), recordStatusName);
}

} // namespace sortie::agent
