#include "agent/files/outputs.h"
#include "agent/serve/requests.h"
#include "base/phrase.h"
#include "platform/files.h"
#include "protocol/manifest.h"
#include "protocol/messages.h"

#include <fcntl.h>
#include <sys/stat.h>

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
        struct stat status{};
        if (::stat((folder + "/" + name).c_str(), &status) != 0)
            continue;
        if (S_ISDIR(status.st_mode))
            entries.push_back({name, Entry::Kind::Folder, status.st_mode & 0777, status.st_mtime});
        else if (S_ISREG(status.st_mode))
            entries.push_back({name, Entry::Kind::File, status.st_mode & 0777, status.st_mtime,
                               std::uint64_t(status.st_size)});
    }
    return entries;
}

} // namespace

void addDownloadRequests(Server &server, const Home &home)
{
    server.on<ListOutputs>(Server::Order::Concurrent,
                           [&](const ListOutputs &request, Bodies &bodies) -> Result<Done> {
                               SORTIE_LET(job, JobFolder::existing(home, request.id));
                               bodies.reply = compress(outputsOf(job));
                               return Done{};
                           });

    server.on<ListFolder>(Server::Order::Concurrent,
                          [&](const ListFolder &request, Bodies &bodies) -> Result<Done> {
                              SORTIE_LET(folder, locate(home, request.id, false, bodies.request));
                              bodies.reply = compress(encodeManifest(entriesOf(folder)));
                              return Done{};
                          });

    server.on<DigestFile>(Server::Order::Concurrent,
                          [&](const DigestFile &request, Bodies &bodies) -> Result<FileFacts> {
                              SORTIE_LET(path, locate(home, request.id, false, bodies.request));
                              const std::uint64_t size = fileSize(path);
                              SORTIE_LET(digest, digestOfFile(path, size));
                              return FileFacts{size, digest};
                          });

    server.on<ReadFile>(Server::Order::InTurn, [&](const ReadFile &request, Bodies &bodies) -> Result<Done> {
        SORTIE_LET(path, locate(home, request.id, request.isOutput, bodies.request));
        SORTIE_LET(file, openFile(path, O_RDONLY | O_NONBLOCK));
        SORTIE_LET(bytes, readAt(file.get(), request.offset, chunkSize));
        bodies.reply = std::move(bytes);
        return Done{};
    });
}

} // namespace sortie::agent
