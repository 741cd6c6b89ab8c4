#include "agent/serve/requests.h"
#include "net/download.h"
#include "net/upload.h"
#include "protocol/logmask.h"

namespace sortie::agent {

using namespace protocol;

namespace {

Result<SourceFacts> factsAbout(TransferPool &pool, const std::string &address, std::size_t mostFiles)
{
    SORTIE_LET(source, inspectSource(pool, address, mostFiles));
    SourceFacts facts{!source.files.empty(), source.isFolder, source.files.size(), source.bytes(),
                      source.isPartial};
    if (facts.exists && !facts.isFolder) {
        const RemoteFile &file = source.files.front();
        facts.object = {BucketAddress::parse(address).valueOr({}).key, facts.bytes, file.modified,
                        file.version};
    }
    return facts;
}

Result<Downloaded> downloadObjects(TransferSettings settings, const DownloadObjects &request)
{
    static constexpr double timeoutSeconds = 30;
    settings.timeoutSeconds = timeoutSeconds;
    std::vector<RemoteFile> files;
    files.reserve(request.objects.size());
    for (const auto &[bucket, object, path] : request.objects)
        files.push_back(
            {BucketAddress{bucket, object.key}.url(), path, object.size, object.modified, object.version});
    TransferPool pool(std::move(settings));
    SORTIE_LET(foreign, downloadFiles(pool, files, request.job));
    return Downloaded{foreign};
}

} // namespace

void addStorageRequests(Server &server, LoginVariables &login)
{
    constexpr auto concurrent = Server::Order::Concurrent;
    static std::atomic<std::int64_t> downloaded = 0;
    const auto settingsFor = [&login](const StorageAccess &access) {
        const StorageAccess used = access.keyId.empty() ? accessOnMachine(access, login.get()) : access;
        for (const std::string &secret : {used.keyId, used.secret, used.token})
            hideFromLog(secret);
        return TransferSettings{.access = used,
                                .onProgress = [](std::int64_t bytes) { downloaded += bytes; }};
    };
    server.on<CheckSource>(concurrent, [=](const CheckSource &request, Bodies &) {
        constexpr std::size_t mostCounted = 5000;
        TransferPool pool(settingsFor(request.access));
        return factsAbout(pool, request.source, mostCounted);
    });
    server.on<CheckDestination>(
        concurrent, [=](const CheckDestination &request, Bodies &) -> Result<SourceFacts> {
            SORTIE_LET(place, BucketAddress::parse(request.address));
            place.key = place.prefix();
            TransferPool pool(settingsFor(request.access));
            SORTIE_TRY(checkWritable(pool, place));
            return factsAbout(pool, place.url(), 1).valueOr({}); // A key may be for writing only.
        });
    server.on<ListObjects>(concurrent, [=](const ListObjects &request, Bodies &) {
        TransferPool pool(settingsFor(request.access));
        return withRetries(pool.settings(), [&] {
            return pool.client().list({request.bucket, request.prefix}, request.byFolder, request.page);
        });
    });
    server.on<DownloadObjects>(concurrent, [=](const DownloadObjects &request, Bodies &) {
        return downloadObjects(settingsFor(request.access), request);
    });
    server.on<WatchDownloads>(concurrent, [](const WatchDownloads &, Bodies &) -> Result<DownloadProgress> {
        return DownloadProgress{std::uint64_t(downloaded.load())};
    });
}

} // namespace sortie::agent
