#include "agent/data/inputfetcher.h"

#include "agent/data/archive.h"
#include "agent/machine/facts.h"
#include "base/bytes.h"
#include "base/log.h"
#include "base/phrase.h"
#include "base/wait.h"
#include "net/download.h"
#include "net/errors.h"
#include "platform/filestatus.h"
#include "platform/lock.h"
#include "platform/process.h"

#include <future>
#include <thread>
#include <unistd.h>

namespace sortie::agent {

using namespace protocol;

namespace {

Digest versionOf(const net::Source &source)
{
    Hasher hasher;
    for (const net::RemoteFile &file : source.files) {
        // What has no version may have changed at any time.
        const std::string version = file.version.empty() ? std::to_string(unixTime()) : file.version;
        hasher.add(file.path + '\0' + version + '\0' + std::to_string(file.size.value_or(0)) + '\0');
    }
    return hasher.digest();
}

std::string noteOf(const LoginNode &login, const std::string &sourceFolder)
{
    return login.path("input-" + std::string(fileNameOf(sourceFolder)));
}

constexpr std::string_view recordEnding = ".sortie-prepared";

/// Beside what was prepared, so that it is no part of it.
Result<BucketAddress> recordOf(const std::string &address)
{
    SORTIE_LET(place, BucketAddress::parse(address));
    if (place.key.ends_with('/'))
        place.key.pop_back();
    return BucketAddress{place.bucket, place.key + std::string(recordEnding)};
}

} // namespace

Error notOneArchive(const std::string &shownName)
{
    return {ErrorCode::BadInput,
            phrase("%1 is a folder, and \"extract\" takes one archive. List each as an input of its own.",
                   shownName)};
}

bool followsPrepare(const InputRequest &input, const JobRequest &request)
{
    return std::ranges::any_of(request.steps, [&](const StepRequest &step) {
        return isBucketAddress(step.creates) && isBucketAddress(input.source) &&
               (liesWithin(input.source, step.creates) || liesWithin(step.creates, input.source));
    });
}

bool fetchesInputs(const JobRequest &request)
{
    return std::ranges::any_of(request.inputs, [](const InputRequest &input) {
        return input.extract || isRemoteSource(input.source);
    });
}

InputFetcher::InputFetcher(const Home &home, net::TransferSettings settings, Journal &journal,
                           ProcessMonitor &processMonitor, std::function<void(std::uint64_t)> dropSpares)
    : m_home(home), m_settings(std::move(settings)), m_processMonitor(processMonitor),
      m_activity(journal, stepName), m_dropSpares(std::move(dropSpares))
{
}

Result<CachedFiles> InputFetcher::run(const std::function<Result<CachedFiles>(net::TransferPool &)> &work)
{
    const auto pause = [this](const std::function<bool()> &hasEnded) {
        return m_processMonitor.waitUntil(
            [&, until = unixTime() + 0.2] { return hasEnded() || unixTime() > until; });
    };
    CachedFiles place;
    SORTIE_TRY(m_activity.run(m_settings, pause, [&](net::TransferPool &pool) -> Result<void> {
        SORTIE_LET(found, work(pool));
        place = found;
        return {};
    }));
    return place;
}

Result<Fd> InputFetcher::waitForTurn(const std::string &sourceFolder, const std::string &shownName,
                                     const std::stop_token &stop)
{
    SORTIE_TRY(makeFolders(sourceFolder));
    for (int round = 0;; ++round) {
        if (Result<Fd> lock = tryLock(sourceFolder + "/lock"); lock || lock.error().code != ErrorCode::Busy)
            return lock;
        if (round == 5)
            m_activity.note("Waiting for another job, which is fetching " + shownName + ".");
        if (!sleepFor(std::chrono::milliseconds(100), stop))
            return net::stopped();
    }
}

Result<CachedFiles> InputFetcher::download(const InputRequest &input)
{
    return run([&](net::TransferPool &pool) { return downloadWith(pool, input); });
}

std::string InputFetcher::folderOf(const InputRequest &input) const
{
    const std::string store = isBucketAddress(input.source) ? m_settings.access.endpoint : "";
    return CachedCopy::folderOf(m_home, input.source,
                                store + '\n' + input.source + (input.extract ? "\nunpacked" : ""));
}

Result<void> InputFetcher::downloadFor(const LoginNode &login, const InputRequest &input)
{
    SORTIE_TRY(download(input));
    return replaceFile(noteOf(login, folderOf(input)), m_lastDownload, 0600, Durability::Cached);
}

std::optional<CachedFiles> InputFetcher::copyOfLoginNode(const InputRequest &input,
                                                         const std::stop_token &stop)
{
    const std::string note = m_login ? readFile(noteOf(*m_login, folderOf(input))).valueOr({}) : "";
    if (note.empty())
        return std::nullopt;
    ByteReader reader(note);
    const Digest version = Digest::fromHex(std::string(reader.text()));
    const std::string file(reader.text());
    // A source that tells no version would only be downloaded again.
    if (const bool tellsVersion = !reader.text().empty(); tellsVersion && !m_isOffline) {
        net::TransferSettings settings = m_settings;
        settings.stop = stop;
        const Result<void> answer =
            tryOnce(settings, valueOf(m_settings.addresses, input.source, input.source));
        if (answer || answer.error().code == ErrorCode::NotFound)
            return std::nullopt;
        m_isOffline = true;
    }
    Result<CachedCopy> copy = CachedCopy::open(folderOf(input), version);
    if (!copy || !copy->isWhole())
        return std::nullopt;
    return CachedFiles{&m_copies.emplace_back(std::move(*copy)), file};
}

Result<CachedFiles> InputFetcher::downloadWith(net::TransferPool &pool, const InputRequest &input)
{
    const std::string shown = shownAddress(input.source);
    const std::string folder = folderOf(input);
    const Result<Fd> turn = waitForTurn(folder, shown, pool.settings().stop);
    SORTIE_TRY(turn);
    if (const std::optional<CachedFiles> fetched = copyOfLoginNode(input, pool.settings().stop))
        return *fetched;
    // Asking each time also keeps the cache from a job whose key could not read the source.
    SORTIE_LET(source,
               net::inspectSource(pool, valueOf(m_settings.addresses, input.source, input.source), SIZE_MAX));
    std::erase_if(source.files,
                  [](const net::RemoteFile &file) { return file.path.ends_with(recordEnding); });
    if (source.files.empty())
        return Error{ErrorCode::NotFound,
                     phrase("The input %1 does not exist. Correct io.inputs, or put the data there.", shown)};
    if (input.extract && source.isFolder)
        return notOneArchive(shown);
    if (!source.unusable.empty())
        m_activity.note("Left out of " + shown + ": " + countOfFiles(source.unusable.size()) +
                        " with a name that is no path, such as \"" + source.unusable.front() + "\".");

    const Digest version = versionOf(source);
    SORTIE_LET(opened, CachedCopy::open(folder, version));
    const CachedCopy &copy = m_copies.emplace_back(std::move(opened));
    if (copy.isWhole())
        m_activity.note(shown + " is on the machine already.");
    else
        SORTIE_TRY(fill(pool, copy, source, input));
    const std::string file = source.isFolder || input.extract ? "" : source.files.front().path;
    m_lastDownload.clear();
    for (const std::string &part : {version.hex(), file, source.files.front().version})
        appendText(m_lastDownload, part);
    return CachedFiles{&copy, file};
}

Result<void> InputFetcher::fill(net::TransferPool &pool, const CachedCopy &copy, const net::Source &source,
                                const InputRequest &input)
{
    const std::string shown = shownAddress(input.source);
    const std::uint64_t bytes = source.bytes();
    std::vector<net::RemoteFile> placed = source.files;
    for (net::RemoteFile &file : placed)
        file.path = (input.extract ? copy.path("archive") : copy.files()) + "/" + file.path;
    if (!input.extract)
        copy.inherit(source.files);
    SORTIE_TRY(copy.makeRoom(input.extract ? 2 * bytes : bytes, shown, m_dropSpares));

    const std::string count = source.isFolder ? countOfFiles(placed.size()) + ", " : "";
    m_activity.begin("Downloading " + shown, placed.front().size ? count + formatBytes(bytes) : "", bytes);
    auto downloaded = net::downloadFiles(pool, placed);
    // A server need not tell the size, and a quota does not show in the free space.
    if (!downloaded && downloaded.error().code == ErrorCode::DiskFull) {
        m_dropSpares(UINT64_MAX);
        downloaded = net::downloadFiles(pool, placed);
    }
    SORTIE_TRY(downloaded);
    m_activity.end("Downloaded");
    if (!input.extract)
        return copy.seal(source.files);
    SORTIE_TRY(extract(pool, copy, placed.front().path, shown));
    removeTree(copy.path("archive"));
    return {};
}

Result<void> InputFetcher::extract(net::TransferPool &pool, const CachedCopy &copy,
                                   const std::string &archive, const std::string &shownName)
{
    // With an index, this mends a damaged copy, which another job may be using.
    const bool isNew = !pathExists(copy.path("index"));
    m_activity.begin("Unpacking " + shownName, {}, fileSize(archive));
    const Extraction extraction{archive, shownName, copy.files(), pool.settings().stop,
                                pool.settings().onProgress};
    Result<void> extracted = extractArchive(extraction);
    // No archive tells its size in advance.
    if (!extracted && extracted.error().code == ErrorCode::DiskFull) {
        debugIfFailed(copy.makeRoom(UINT64_MAX, shownName, m_dropSpares));
        if (freeDiskBytes(copy.files()) > 16 * mebibyte)
            extracted = extractArchive(extraction);
    }
    if (!extracted && isNew)
        removeTree(copy.files());
    if (!extracted && extracted.error().code != ErrorCode::Cancelled)
        removeTree(copy.path("archive"));
    SORTIE_TRY(extracted);
    m_activity.end("Unpacked");
    return copy.seal({});
}

Result<CachedFiles> InputFetcher::unpack(const InputRequest &input, const ArchiveFile &archive)
{
    return run([&](net::TransferPool &pool) -> Result<CachedFiles> {
        const FileStatus status = fileStatus(archive.path);
        if (!status)
            return systemError(phrase("read %1", input.source));
        if (status.isFolder())
            return notOneArchive(input.source);
        const std::string folder =
            CachedCopy::folderOf(m_home, input.source, input.store + '\n' + input.source);
        const Result<Fd> turn = waitForTurn(folder, input.source, pool.settings().stop);
        SORTIE_TRY(turn);
        SORTIE_LET(opened, CachedCopy::open(folder, archive.version));
        const CachedCopy &copy = m_copies.emplace_back(std::move(opened));
        if (copy.isWhole()) {
            m_activity.note(input.source + " is unpacked on the machine already.");
            return CachedFiles{&copy};
        }
        SORTIE_TRY(copy.makeRoom(status.size, input.source, m_dropSpares));
        const std::string named = copy.path("archive/" + archive.name);
        removeTree(parentOf(named));
        SORTIE_TRY(makeFolders(parentOf(named)));
        if (::symlink(archive.path.c_str(), named.c_str()) != 0)
            return systemError(phrase("link %1 as %2", archive.path, named));
        SORTIE_TRY(extract(pool, copy, named, input.source));
        return CachedFiles{&copy};
    });
}

Result<void> InputFetcher::ask(const std::function<Result<void>(net::TransferPool &)> &work)
{
    std::packaged_task<Result<void>(std::stop_token)> task([&](const std::stop_token &stop) {
        net::TransferSettings settings = m_settings;
        settings.stop = stop;
        net::TransferPool pool(settings);
        return work(pool);
    });
    std::future<Result<void>> answer = task.get_future();
    const std::jthread worker(std::move(task));
    if (!m_processMonitor.waitUntil(
            [&] { return answer.wait_for(std::chrono::milliseconds(20)) == std::future_status::ready; }))
        return net::stopped();
    return answer.get();
}

Result<bool> InputFetcher::exists(const std::string &address)
{
    bool found = false;
    SORTIE_TRY(ask([&](net::TransferPool &pool) -> Result<void> {
        SORTIE_LET(source, net::inspectSource(pool, address, 2));
        found = std::ranges::any_of(
            source.files, [](const net::RemoteFile &file) { return !file.path.ends_with(recordEnding); });
        return {};
    }));
    return found;
}

Result<std::string> InputFetcher::readRecordOf(const std::string &address)
{
    SORTIE_LET(record, recordOf(address));
    std::string bytes;
    const Result<void> read = ask([&](net::TransferPool &pool) {
        return net::withRetries(pool.settings(), [&]() -> Result<void> {
            bytes.clear();
            SORTIE_TRY(pool.client().get(record.url(), {}));
            while (bytes.size() < net::TransferPool::largestWhole) {
                SORTIE_LET(piece, pool.client().readSome());
                if (piece.empty())
                    break;
                bytes += piece;
            }
            return {};
        });
    });
    // A key that may read only below the prefix is denied what lies beside it.
    if (!read && !net::isMissingObject(read.error()) && read.error().code != ErrorCode::Denied)
        return read.error();
    return bytes;
}

Result<void> InputFetcher::writeRecordOf(const std::string &address, const std::string &bytes)
{
    SORTIE_LET(record, recordOf(address));
    return ask([&](net::TransferPool &pool) {
        return net::withRetries(pool.settings(),
                                [&] { return pool.client().put(record, {bytes}, "record"); });
    });
}

} // namespace sortie::agent
