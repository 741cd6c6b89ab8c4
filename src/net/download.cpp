#include "net/download.h"

#include "base/phrase.h"
#include "platform/files.h"
#include "platform/filestatus.h"
#include "platform/system.h"

namespace sortie::net {

using namespace protocol;

namespace {

/// One file on its way, in a hidden file beside its place. Past the end of the contents, that holds a mark
/// for each piece that has come. A mark counts only until the next boot, since a power cut may keep it and
/// lose its piece.
class Download {
public:
    Download(const TransferSettings &settings, const RemoteFile &file, const std::string &job)
        : m_settings(settings), m_file(file), m_job(job),
          m_partPath(parentOf(file.path) + "/." + digestOf(file.address + '\n' + file.version).hex() +
                     ".part")
    {
    }

    static bool comesInPieces(const RemoteFile &file)
    {
        return file.hasRanges && file.size > TransferPool::largestWhole;
    }

    [[nodiscard]] bool isForeign() const { return m_isForeign; }

    Result<void> fetchWhole(StorageClient &client)
    {
        SORTIE_TRY(open(OpenMode::Overwrite));
        Stretch whole{0, m_file.size.value_or(UINT64_MAX)};
        Result<void> fetched = fetch(client, whole);
        if (fetched && !m_isForeign)
            return finish(whole.at);
        removeFile(m_partPath);
        return fetched;
    }

    Result<void> fetchInPieces(TransferPool &pool)
    {
        SORTIE_TRY(open(OpenMode::Write));
        const std::uint64_t size = *m_file.size;
        const std::uint64_t pieceSize = TransferPool::pieceSize(size);
        const std::string mark = digestOf(bootId()).hex();
        SORTIE_TRY(pool.run(
            (size - 1) / pieceSize + 1, [&](StorageClient &client, std::size_t index) -> Result<void> {
                Stretch piece{index * pieceSize, std::min(size, (index + 1) * pieceSize)};
                const std::uint64_t markOffset = size + index * mark.size();
                if (m_isForeign || readAt(m_part.get(), markOffset, mark.size()).valueOr({}) == mark) {
                    m_settings.onProgress(std::int64_t(piece.end - piece.at));
                    return {};
                }
                SORTIE_TRY(fetch(client, piece));
                return m_isForeign ? Result<void>() : writeAt(m_part.get(), markOffset, mark, m_file.path);
            }));
        if (!m_isForeign)
            return finish(size);
        removeFile(m_partPath);
        return {};
    }

private:
    struct Stretch {
        std::uint64_t at;
        std::uint64_t end;
    };

    Result<void> open(OpenMode mode)
    {
        SORTIE_TRY(makeFolders(parentOf(m_file.path)));
        SORTIE_LET(part, openFile(m_partPath, mode, 0666, LinkPolicy::Refuse));
        m_part = std::move(part);
        return {};
    }

    Result<void> finish(std::uint64_t size)
    {
        if (!setSizeAndTime(m_part.get(), size, m_file.modified) || !renameFile(m_partPath, m_file.path))
            return systemError(phrase("create %1", m_file.path));
        return {};
    }

    Result<void> fetch(StorageClient &client, Stretch &stretch)
    {
        std::uint64_t furthest = stretch.at;
        for (Backoff backoff(m_settings);;) {
            Result<void> result = fetchOnce(client, stretch);
            if (stretch.at > furthest) {
                furthest = stretch.at;
                backoff.reset();
            }
            if (result || !backoff.waitAfter(result.error()))
                return result;
        }
    }

    Result<void> fetchOnce(StorageClient &client, Stretch &stretch)
    {
        const bool reachesEnd = stretch.end == m_file.size.value_or(UINT64_MAX);
        const bool isRange = m_file.hasRanges && (stretch.at > 0 || !reachesEnd);
        const std::string start = std::to_string(stretch.at) + "-";
        SORTIE_LET(response,
                   client.get(m_file.address, isRange ? start + std::to_string(stretch.end - 1) : ""));
        if (!m_job.empty() && response.header(jobHeader) != m_job) {
            m_isForeign = true;
            return {};
        }
        if (versionIn(response, m_file.address) != m_file.version ||
            (isRange && !response.header("content-range").starts_with("bytes " + start)))
            return changed();
        if (!isRange)
            m_settings.onProgress(-std::int64_t(std::exchange(stretch.at, 0)));
        for (;;) {
            SORTIE_LET(bytes, client.readSome());
            if (bytes.empty())
                break;
            if (bytes.size() > stretch.end - stretch.at)
                return changed();
            SORTIE_TRY(writeAt(m_part.get(), stretch.at, bytes, m_file.path));
            stretch.at += bytes.size();
            m_settings.onProgress(std::int64_t(bytes.size()));
        }
        if (m_file.size && stretch.at < stretch.end)
            return Error{ErrorCode::Disconnected,
                         phrase("Only a part of %1 arrived. Try again.", shownAddress(m_file.address))};
        return {};
    }

    [[nodiscard]] Error changed() const
    {
        return {ErrorCode::Failed,
                phrase("%1 changed while it was being downloaded. Try again once nothing writes to it.",
                       shownAddress(m_file.address))};
    }

    const TransferSettings &m_settings;
    const RemoteFile &m_file;
    const std::string &m_job;
    std::string m_partPath;
    Fd m_part;
    std::atomic<bool> m_isForeign = false;
};

} // namespace

bool isUntouched(const std::string &path, std::uint64_t size, std::int64_t modified)
{
    const FileStatus status = linkStatus(path);
    return status.isFile() && status.size == size && status.modified == FileTime{modified, 0};
}

Result<std::vector<std::string>> downloadFiles(TransferPool &pool, const std::vector<RemoteFile> &files,
                                               const std::string &job)
{
    std::vector<const RemoteFile *> whole;
    std::vector<const RemoteFile *> inPieces;
    for (const RemoteFile &file : files) {
        if (file.size && isUntouched(file.path, *file.size, file.modified))
            pool.settings().onProgress(std::int64_t(*file.size));
        else
            (Download::comesInPieces(file) ? inPieces : whole).push_back(&file);
    }
    std::mutex mutex;
    std::vector<std::string> foreign;
    const auto fetch = [&](const RemoteFile &file, StorageClient *client) {
        Download download(pool.settings(), file, job);
        Result<void> result = client ? download.fetchWhole(*client) : download.fetchInPieces(pool);
        const std::scoped_lock lock(mutex);
        if (download.isForeign())
            foreign.push_back(file.path);
        return result;
    };
    SORTIE_TRY(pool.run(whole.size(), [&](StorageClient &client, std::size_t index) {
        return fetch(*whole[index], &client);
    }));
    for (const RemoteFile *file : inPieces)
        SORTIE_TRY(fetch(*file, nullptr));
    return foreign;
}

} // namespace sortie::net
