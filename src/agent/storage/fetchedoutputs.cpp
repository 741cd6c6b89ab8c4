#include "agent/storage/fetchedoutputs.h"

#include "agent/files/layers.h"
#include "agent/files/outputs.h"
#include "agent/job/joblink.h"
#include "platform/diskuse.h"
#include "platform/filestatus.h"

#include <unordered_map>

namespace sortie::agent {

using namespace protocol;

/// Through a link that the job made, the path could name something of the user's.
static FileStatus statusWithin(const std::string &folder, const std::string &path)
{
    return hasRealParents(folder, path) ? linkStatus(folder + "/" + path) : FileStatus();
}

/// None where they are also in a folder that a visitor has had kept, since deleting them would free nothing.
static Manifest droppableOutputs(const JobFolder &job)
{
    const bool isKept = keepsWorkspace(job) && job.filesFolder() != job.path("files");
    return isKept ? Manifest() : decodeManifest(outputsOf(job)).valueOr({});
}

std::uint64_t bytesOfOutputs(const JobFolder &job)
{
    std::uint64_t bytes = 0;
    for (const Entry &entry : droppableOutputs(job))
        bytes += linkStatus(job.path("outputs/" + entry.path)).size;
    return bytes;
}

std::uint64_t dropOutputs(const JobFolder &job, const Manifest &fetched)
{
    std::unordered_map<std::string_view, Digest> digests;
    for (const Entry &entry : fetched)
        digests.emplace(entry.path, entry.digest);
    std::uint64_t freed = 0;
    for (const Entry &entry : droppableOutputs(job)) {
        const auto digest = digests.find(entry.path);
        if (digest == digests.end())
            continue;
        std::uint64_t checkedInode = 0;
        for (const std::string &folder : {job.path("outputs"), job.path("files")}) {
            const std::string path = folder + "/" + entry.path;
            const FileStatus status = statusWithin(folder, entry.path);
            // It may have been edited since it was listed, as in a console.
            if (!status.isFile() ||
                (status.inode != checkedInode && digestOfFile(path).valueOr({}) != digest->second))
                continue;
            checkedInode = status.inode;
            forEachFileUse(path, [&](const std::string &, const FileUse &file) {
                freed += file.names == 1 ? file.bytes : 0;
            });
            removeFile(path);
        }
    }
    return freed;
}

} // namespace sortie::agent
