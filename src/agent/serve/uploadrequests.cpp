#include "agent/files/pins.h"
#include "agent/run/workspace.h"
#include "agent/serve/requests.h"
#include "agent/storage/room.h"
#include "protocol/holdings.h"

namespace sortie::agent {

using namespace protocol;

static Room roomOf(const Home &home)
{
    return {home, Workspace::dropIfIdle};
}

static Result<Missing> findMissing(const Home &home, Pins &pins, const FindMissing &request, Bodies &bodies)
{
    SORTIE_LET(folder, home.store(request.store));
    const BlobStore store(folder);
    const Room room = roomOf(home);
    logIfFailed(room.retrying(
        [&] { return pins.add(folder, request.manifest, pathExists(store.blobPath(request.manifest))); }));
    const Result<Manifest> manifest = store.manifest(request.manifest);
    if (!manifest && manifest.error().code == ErrorCode::NotFound)
        return Missing{.manifest = true};
    SORTIE_TRY(manifest);

    BlobIndex blobs = store.index();
    Missing missing{.begun = store.begun()};
    std::uint64_t bytes = 0;
    for (const Entry &entry : *manifest) {
        // Noting each as present asks for a content once, however many files share it.
        const bool isNew = entry.kind == Entry::Kind::File && blobs.add(entry.digest, 0, 0);
        bodies.reply += char(isNew ? 1 : 0);
        if (!isNew)
            continue;
        const auto begun =
            missing.begun.empty() ? missing.begun.end() : missing.begun.find(entry.digest.hex());
        bytes +=
            entry.size - (begun != missing.begun.end() && begun->second < entry.size ? begun->second : 0);
    }
    missing.freeDiskBytes = room.make(bytes);
    if (bytes > missing.freeDiskBytes) // The client gives up.
        pins.remove(folder, request.manifest);
    return missing;
}

void addUploadRequests(Server &server, const Home &home, Pins &pins)
{
    server.on<FindMissing>(
        [&](const FindMissing &request, Bodies &bodies) { return findMissing(home, pins, request, bodies); });

    server.on<PutPack, Order::InTurn>([&](const PutPack &request, Bodies &bodies) -> Result<void> {
        SORTIE_LET(folder, home.store(request.store));
        SORTIE_LET(blobs, decompress(bodies.request));
        return roomOf(home).retrying([&] { return BlobStore(folder).putPack(blobs); });
    });

    server.on<PutChunk, Order::InTurn>([&](const PutChunk &request, Bodies &bodies) -> Result<void> {
        SORTIE_LET(folder, home.store(request.store));
        SORTIE_LET(bytes, decompress(bodies.request));
        return roomOf(home).retrying(
            [&] { return BlobStore(folder).putChunk(request.digest, request.offset, request.size, bytes); });
    });

    server.on<ReleaseUploads>(
        [&](const ReleaseUploads &request, Bodies &) { return OpenUploads{pins.release(request.upTo)}; });
}

} // namespace sortie::agent
