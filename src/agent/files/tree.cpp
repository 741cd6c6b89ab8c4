#include "agent/files/tree.h"

#include "base/bytes.h"
#include "base/phrase.h"
#include "platform/files.h"
#include "platform/filestatus.h"
#include "platform/posix/walk.h"

#include <algorithm>
#include <thread>
#include <unistd.h>

namespace sortie::agent {

using namespace protocol;

static bool isShared(const Stamp &stamp)
{
    return stamp.identity != 0 && stamp.changedAt == 0;
}

void awaitFileClock()
{
    timespec start{};
    ::clock_gettime(CLOCK_REALTIME, &start);
    for (int tries = 0; tries < 100; ++tries) {
        if (fileClock() > nanosecondsOf(start))
            return;
        std::this_thread::sleep_for(std::chrono::microseconds(200));
    }
}

std::optional<std::size_t> Tree::Lookup::find(const Manifest &entries, std::string_view path)
{
    // A few entries that are gone, and a few paths that are new, are the usual case.
    constexpr std::size_t nearby = 4;
    for (std::size_t index = m_next; index < std::min(entries.size(), m_next + nearby); ++index) {
        if (entries[index].path == path) {
            m_next = index + 1;
            return index;
        }
    }
    // Looking through them all is quicker than an index, for the first few.
    if (m_indexes.empty() && ++m_searches < 8) {
        const auto found = std::ranges::find(entries, path, &Entry::path);
        if (found == entries.end())
            return std::nullopt;
        m_next = std::size_t(found - entries.begin()) + 1;
        return m_next - 1;
    }
    if (m_indexes.empty()) {
        m_indexes.reserve(entries.size());
        for (std::size_t index = 0; index < entries.size(); ++index)
            m_indexes.emplace(entries[index].path, index);
    }
    const auto found = m_indexes.find(path);
    if (found == m_indexes.end())
        return std::nullopt;
    m_next = found->second + 1;
    return found->second;
}

Tree::Tree(std::string folder, std::string ledger) : m_folder(std::move(folder)), m_ledger(std::move(ledger))
{
    const std::string bytes = readFile(m_ledger).valueOr({});
    ByteReader reader(bytes);
    const auto version = reader.fixed<Digest>();
    Result<Manifest> entries = decodeManifest(reader.text());
    if (!entries)
        return;
    std::vector<Stamp> stamps(entries->size());
    for (Stamp &stamp : stamps)
        stamp = reader.fixed<Stamp>();
    if (reader.failed() || !reader.atEnd())
        return;
    m_version = version;
    m_entries = std::move(*entries);
    m_stamps = std::move(stamps);
    m_intact.resize(m_entries.size());
}

void Tree::save()
{
    if (!std::exchange(m_isUnsaved, false))
        return;
    std::string bytes;
    appendFixed(bytes, m_version);
    appendText(bytes, encodeManifest(m_entries));
    bytes.append(reinterpret_cast<const char *>(m_stamps.data()), m_stamps.size() * sizeof(Stamp));
    logIfFailed(replaceFile(m_ledger, bytes, 0600, Durability::Cached));
    awaitFileClock();
}

bool Tree::holdsSharedFiles() const
{
    return std::ranges::any_of(m_stamps, isShared);
}

bool Tree::isIntact() const
{
    return std::ranges::find(m_intact, false) == m_intact.end();
}

std::vector<std::string> Tree::takeInventory()
{
    std::vector<std::string> strays;
    m_intact.assign(m_entries.size(), false);
    walkTree(m_folder, [&](const std::string &path, const struct stat &status) {
        const std::optional<std::size_t> index = m_lookup.find(m_entries, path);
        const bool isFolder = index && m_entries[*index].kind == Entry::Kind::Folder;
        if (!index || !(isFolder ? S_ISDIR(status.st_mode) : m_stamps[*index].fits(status))) {
            strays.push_back(path);
            return false;
        }
        if (const unsigned mode = Checkout::modeOf(m_entries[*index]);
            isFolder && (status.st_mode & 0777) != mode)
            ::chmod((m_folder + "/" + path).c_str(), mode);
        m_intact[*index] = true;
        return true;
    });
    return strays;
}

Result<void> Tree::move(const std::string &path, const std::string &fromFolder, const std::string &toFolder)
{
    const std::string from = fromFolder + "/" + path;
    const std::string to = toFolder + "/" + path;
    struct stat status{};
    const bool isFile = ::lstat(from.c_str(), &status) == 0 && !S_ISDIR(status.st_mode);
    const std::optional<std::size_t> index = isFile ? m_lookup.find(m_entries, path) : std::nullopt;
    const bool isUnchanged = index && !isShared(m_stamps[*index]) && m_stamps[*index].fits(status);
    if (::rename(from.c_str(), to.c_str()) != 0)
        return systemError(phrase("move %1 to %2", path, toFolder));
    if (isUnchanged && ::lstat(to.c_str(), &status) == 0) {
        m_stamps[*index].changedAt = nanosecondsOf(status.st_ctim);
        m_isUnsaved = true;
    }
    return {};
}

/// Keeps the entries that are the same, and removes the others.
Result<void> Tree::changeTo(Manifest wanted)
{
    std::vector<Stamp> stamps(wanted.size());
    std::vector<bool> intact(wanted.size());
    Lookup lookup;
    for (std::size_t old = 0; old < m_entries.size(); ++old) {
        if (!m_intact[old])
            continue;
        const Entry &entry = m_entries[old];
        const std::optional<std::size_t> index = lookup.find(wanted, entry.path);
        if (index && wanted[*index] == entry) {
            stamps[*index] = m_stamps[old];
            intact[*index] = true;
            continue;
        }
        const std::string path = m_folder + "/" + entry.path;
        if (index && entry.kind == Entry::Kind::Folder && wanted[*index].kind == entry.kind) {
            intact[*index] = ::chmod(path.c_str(), Checkout::modeOf(wanted[*index])) == 0;
            continue;
        }
        removeTree(path);
        if (linkStatus(path) && std::remove(path.c_str()) != 0)
            return systemError(phrase("remove %1", path));
    }
    m_lookup = {};
    m_entries = std::move(wanted);
    m_stamps = std::move(stamps);
    m_intact = std::move(intact);
    return {};
}

Result<void> Tree::writeMissing(const Contents &contents, const Filling &filling, bool shares)
{
    Checkout checkout(m_folder, contents, shares ? filling.shared : nullptr);
    std::uint64_t workSinceAsking = 0;
    for (std::size_t index = 0; index < m_entries.size(); ++index) {
        if (m_intact[index])
            continue;
        constexpr std::uint64_t workOfAnEntry = 1 << 16;
        workSinceAsking += workOfAnEntry + m_entries[index].size;
        if (workSinceAsking > 1024 * workOfAnEntry) {
            workSinceAsking = 0;
            if (filling.shouldStop())
                return Error{ErrorCode::Cancelled, "Cancelled."};
        }
        const Result<Stamp> stamp = checkout.write(m_entries[index]);
        if (!stamp) {
            ::unlink((m_folder + "/" + m_entries[index].path).c_str());
            return stamp.error();
        }
        m_stamps[index] = *stamp;
        m_intact[index] = true;
    }
    return {};
}

Result<void> Tree::fill(const Contents &contents, const Filling &filling)
{
    SORTIE_TRY(makeFolders(m_folder));
    if (contents.version == m_version && isIntact())
        return {};
    if (contents.version != m_version) {
        SORTIE_LET(wanted, contents.list());
        SORTIE_TRY(changeTo(std::move(wanted)));
        m_version = contents.version;
    }
    constexpr std::uint64_t blockSize = 4096;
    std::uint64_t bytes = 0;
    for (std::size_t index = 0; index < m_entries.size(); ++index)
        bytes += m_intact[index] ? 0 : (m_entries[index].size + blockSize - 1) / blockSize * blockSize;

    const auto write = [&](bool asLinks) {
        for (;;) {
            Result<void> result = writeMissing(contents, filling, asLinks);
            if (result || result.error().code != ErrorCode::DiskFull || !filling.giveWay())
                return result;
        }
    };
    const bool shares = !filling.hasRoom(bytes) && filling.shared;
    Result<void> written = write(shares);
    // A quota does not show in the free space.
    if (!written && written.error().code == ErrorCode::DiskFull && filling.shared && !shares) {
        removeTree(m_folder);
        m_intact.assign(m_entries.size(), false);
        SORTIE_TRY(makeFolders(m_folder));
        written = write(true);
    }
    m_isUnsaved = true;
    save();
    return written;
}

} // namespace sortie::agent
