#include "link/sync/digests.h"

#include "base/bytes.h"
#include "base/phrase.h"
#include "base/units.h"
#include "platform/fd.h"
#include "platform/files.h"
#include "platform/filestatus.h"
#include "support/paths.h"
#include "support/text.h"

#include <unordered_map>

namespace sortie::link {

namespace {

/// From a file's stamp to the digest of what it held then, in the order of the last scan.
class Cache {
public:
    explicit Cache(std::string_view bytes) : m_records(bytes.size() / sizeof(Record))
    {
        ByteReader reader(bytes);
        for (Record &record : m_records)
            record = reader.fixed<Record>();
    }

    const Digest *find(const Digest &stamp)
    {
        // Most files are where they were, give or take a few that came or went.
        constexpr std::size_t nearby = 8;
        for (std::size_t index = m_next; index < std::min(m_records.size(), m_next + nearby); ++index) {
            if (m_records[index].stamp == stamp) {
                m_next = index + 1;
                m_misses = 0;
                return &m_records[index].digest;
            }
        }
        return nullptr;
    }

    /// For a file that find() missed. One that is small is read sooner than the index is made.
    const Digest *search(const Digest &stamp, std::uint64_t size)
    {
        if (m_indexes.empty() && ++m_misses < 4 && size < mebibyte)
            return nullptr;
        for (std::size_t index = m_indexes.empty() ? 0 : m_records.size(); index < m_records.size(); ++index)
            m_indexes.emplace(m_records[index].stamp, index);
        const auto found = m_indexes.find(stamp);
        if (found == m_indexes.end())
            return nullptr;
        m_next = found->second + 1;
        return &m_records[found->second].digest;
    }

private:
    struct Record {
        Digest stamp;
        Digest digest;
    };

    std::vector<Record> m_records;
    std::unordered_map<Digest, std::size_t, DigestHash> m_indexes;
    std::size_t m_next = 0;
    int m_misses = 0;
};

} // namespace

Result<void> addDigests(Scan &scan, const std::stop_token &stop)
{
    const std::string identity =
        scan.root + "/" + (scan.manifest.size() == 1 ? scan.manifest.front().path : "");
    const std::string cacheFile = paths::cache().toStdString() + "/digests/" + digestOf(identity).hex();
    const std::string before = readFile(cacheFile).valueOr({});
    Cache cache(before);
    const double now = unixTime();

    std::string after;
    after.reserve(before.size());
    // A scan's own stamps save asking for each file a second time.
    const std::vector<Digest> stamps = std::exchange(scan.stamps, {});
    for (std::size_t index = 0; index < scan.manifest.size(); ++index) {
        protocol::Entry &entry = scan.manifest[index];
        if (stop.stop_requested())
            return cancelledError();
        if (entry.kind != protocol::Entry::Kind::File)
            continue;
        if (const Digest *known =
                stamps.size() == scan.manifest.size() ? cache.find(stamps[index]) : nullptr) {
            entry.digest = *known;
            appendFixed(after, stamps[index]);
            appendFixed(after, *known);
            continue;
        }
        const std::string path = scan.root + "/" + entry.path;
        const FileStatus status = fileStatus(path);
        if (!status)
            return systemError(phrase("read %1", path));
        const Digest stamp = status.stamp();
        const Digest *cached = cache.find(stamp);
        cached = cached ? cached : cache.search(stamp, status.size);
        SORTIE_LET(digest, cached ? *cached : digestOfFile(path, status.size));
        entry = {std::move(entry.path),   entry.kind,  status.permissions,
                 status.modified.seconds, status.size, digest};
        if (status.hasSettled(now)) {
            appendFixed(after, stamp);
            appendFixed(after, digest);
        }
    }
    if (after != before && makeFolders(parentOf(cacheFile)))
        logIfFailed(replaceFile(cacheFile, after, 0600, Durability::Cached));
    return {};
}

} // namespace sortie::link
