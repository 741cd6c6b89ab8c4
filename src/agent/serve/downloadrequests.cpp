#include "agent/files/outputs.h"
#include "agent/serve/requests.h"
#include "base/phrase.h"
#include "platform/files.h"
#include "platform/filestatus.h"
#include "protocol/manifest.h"
#include "protocol/messages.h"

#include <fcntl.h>

namespace sortie::agent {

using namespace protocol;

namespace {

/// An empty `path` is the folder itself.
Result<std::string> locate(const Home &home, const std::string &id, bool isOutput, const std::string &path)
{
    SORTIE_LET(job, JobFolder::existing(home, id));
    if (!path.empty() && !isSafeRelativePath(path))
        return Error{ErrorCode::BadInput, phrase("%1 is not inside the job's folder.", path)};
    std::string place = isOutput ? placeOfOutput(job, path) : job.filesFolder() + "/" + path;
    if (!path.empty() && !pathExists(place))
        return Error{
            ErrorCode::NotFound,
            phrase("Job %1 has no file %2. Once a later job has its folder, a job shows only the files "
                   "that it wrote.",
                   id, path)};
    return place;
}

Manifest entriesOf(const std::string &folder)
{
    Manifest entries;
    for (const std::string &name : listFolder(folder)) {
        const FileStatus status = fileStatus(folder + "/" + name);
        if (status.isFolder())
            entries.push_back({name, Entry::Kind::Folder, status.permissions, status.modified.seconds});
        else if (status.isFile())
            entries.push_back(
                {name, Entry::Kind::File, status.permissions, status.modified.seconds, status.size});
    }
    return entries;
}

} // namespace

void addDownloadRequests(Server &server, const Home &home)
{
    server.on<ListOutputs>([&](const ListOutputs &request, Bodies &bodies) -> Result<void> {
        SORTIE_LET(job, JobFolder::existing(home, request.id));
        bodies.reply = compress(outputsOf(job));
        return {};
    });

    server.on<ListFolder>([&](const ListFolder &request, Bodies &bodies) -> Result<void> {
        SORTIE_LET(folder, locate(home, request.id, false, bodies.request));
        bodies.reply = compress(encodeManifest(entriesOf(folder)));
        return {};
    });

    server.on<DigestFile>([&](const DigestFile &request, Bodies &bodies) -> Result<FileFacts> {
        SORTIE_LET(path, locate(home, request.id, false, bodies.request));
        const std::uint64_t size = fileSize(path);
        SORTIE_LET(digest, digestOfFile(path, size));
        return FileFacts{size, digest};
    });

    server.on<ReadFile, Order::InTurn>([&](const ReadFile &request, Bodies &bodies) -> Result<void> {
        SORTIE_LET(path, locate(home, request.id, request.isOutput, bodies.request));
        SORTIE_LET(file, openFile(path, O_RDONLY | O_NONBLOCK));
        SORTIE_LET(bytes, readAt(file.get(), request.offset, chunkSize));
        bodies.reply = std::move(bytes);
        return {};
    });
}

} // namespace sortie::agent
