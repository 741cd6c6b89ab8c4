#include "agent/files/retention.h"
#include "agent/machine/facts.h"
#include "agent/run/workspace.h"
#include "agent/serve/requests.h"

namespace sortie::agent {

using namespace protocol;

static Result<Missing> findMissing(const Home &home, const FindMissing &request, Bodies &bodies)
{
    SORTIE_LET(folder, home.store(request.store));
    const BlobStore store(folder);
    pinManifest(folder, request.manifest, pathExists(store.blobPath(request.manifest)));
    const Result<Manifest> manifest = store.manifest(request.manifest);
    if (!manifest && manifest.error().code == ErrorCode::NotFound)
        return Missing{.manifest = true};
    SORTIE_TRY(manifest);

    BlobIndex blobs = store.index();
    std::uint64_t bytes = 0;
    for (const Entry &entry : *manifest) {
        // Noting each as present asks for a content once, however many files share it.
        const bool isNew = entry.kind == Entry::Kind::File && blobs.add(entry.digest, 0, 0);
        bodies.reply += char(isNew ? 1 : 0);
        bytes += isNew ? entry.size : 0;
    }
    if (bytes > freeDiskBytes(folder)) {
        Workspace::dropIdleLayers(home);
        for (const std::string &name : listFolder(home.path("inputs")))
            collectGarbage(home, "inputs/" + name);
    }
    return Missing{false, store.begun(), freeDiskBytes(folder)};
}

void addUploadRequests(Server &server, const Home &home)
{
    server.on<FindMissing>(
        [&](const FindMissing &request, Bodies &bodies) { return findMissing(home, request, bodies); });

    server.on<PutPack, Order::InTurn>([&](const PutPack &request, Bodies &bodies) -> Result<void> {
        SORTIE_LET(folder, home.store(request.store));
        SORTIE_LET(blobs, decompress(bodies.request));
        return BlobStore(folder).putPack(blobs);
    });

    server.on<PutChunk, Order::InTurn>([&](const PutChunk &request, Bodies &bodies) -> Result<void> {
        SORTIE_LET(folder, home.store(request.store));
        SORTIE_LET(bytes, decompress(bodies.request));
        return BlobStore(folder).putChunk(request.digest, request.offset, request.size, bytes);
    });
}

} // namespace sortie::agent
