#include "metrics/finder.h"

#include "metrics/names.h"
#include "metrics/text.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <ctime>
#include <limits>
#include <memory>

namespace sortie::metrics {
namespace {

constexpr std::size_t maxFolders = 20'000;
/// A dataset of many folders must leave room for those that the job makes.
constexpr std::size_t maxUnchangedFolders = 12'000;
constexpr std::size_t shallowFolders = 48;
constexpr std::size_t busyFolders = 32;
constexpr std::size_t foldersInTurn = 128;
/// In directory entries.
constexpr std::int64_t costOfOpening = 20;
constexpr std::int64_t entriesPerRest = 500;

bool holdsNoLogs(std::string_view folder)
{
    return isOneOf(folder, {".", "..", ".git", ".hg", ".venv", ".cache", ".ipynb_checkpoints", "__pycache__",
                            "site-packages", "node_modules"});
}

unsigned char typeOf(DIR *folder, const dirent &entry)
{
    struct stat status{};
    if (entry.d_type == DT_UNKNOWN && fstatat(dirfd(folder), entry.d_name, &status, AT_SYMLINK_NOFOLLOW) == 0)
        return IFTODT(status.st_mode);
    return entry.d_type;
}

} // namespace

std::int64_t nanosecondsOf(const timespec &time)
{
    // A file may carry any date, and 64 bits of nanoseconds end in 2262.
    return std::clamp<std::int64_t>(time.tv_sec, 0, 9'000'000'000) * 1'000'000'000 + time.tv_nsec;
}

std::int64_t fileClock()
{
    timespec now{};
    clock_gettime(CLOCK_REALTIME_COARSE, &now);
    return nanosecondsOf(now);
}

Finder::Finder(std::string root, std::int64_t since, std::function<void(const std::string &)> found)
    : m_root(std::move(root) + "/"), m_since(since), m_found(std::move(found)), m_folders(1)
{
}

void Finder::look(std::int64_t budget)
{
    m_budget = budget;
    const std::size_t listed = m_firstUnlisted;
    for (const std::size_t index : std::deque(m_busy))
        visit(index);
    for (std::size_t index = 0; index < std::min(listed, shallowFolders); ++index)
        visit(index);
    for (std::size_t i = shallowFolders; i < std::min(listed, shallowFolders + foldersInTurn); ++i)
        visit(shallowFolders + m_nextInTurn++ % (listed - shallowFolders));
    while (m_firstUnlisted < m_folders.size() && m_budget > 0)
        visit(m_firstUnlisted++);
    ++m_looks;
}

void Finder::lookEverywhere()
{
    m_budget = std::numeric_limits<std::int64_t>::max();
    ++m_looks;
    for (m_firstUnlisted = 0; m_firstUnlisted < m_folders.size(); ++m_firstUnlisted) {
        m_folders[m_firstUnlisted].restsUntil = 0;
        visit(m_firstUnlisted);
    }
}

bool Finder::isFull() const
{
    return m_folders.size() >= maxFolders;
}

void Finder::visit(std::size_t index)
{
    Folder &folder = m_folders[index];
    if (m_budget <= 0 || folder.restsUntil > m_looks)
        return;
    // Without the final slash, a folder that has become a link is seen as one.
    const std::string path = m_root + folder.path.substr(0, folder.path.size() - 1);
    struct stat status{};
    if (lstat(path.c_str(), &status) != 0 || !S_ISDIR(status.st_mode))
        return;
    const std::int64_t version = nanosecondsOf(status.st_ctim);
    if (version == folder.listedVersion)
        return;
    if (std::ranges::count(m_busy, index) == 0) {
        m_busy.push_front(index);
        m_busy.resize(std::min(m_busy.size(), busyFolders));
    }
    list(folder, version);
}

void Finder::list(Folder &folder, std::int64_t version)
{
    const std::int64_t now = fileClock();
    const std::unique_ptr<DIR, int (*)(DIR *)> stream(opendir((m_root + folder.path).c_str()), closedir);
    m_budget -= costOfOpening;
    const std::size_t room = version >= m_since ? maxFolders : maxUnchangedFolders;
    std::int64_t entries = 0;
    while (const dirent *entry = stream ? readdir(stream.get()) : nullptr) {
        // The first look delays the job's start, so it leaves even a half-read folder.
        if (--m_budget < 0 && m_looks == 0)
            return;
        ++entries;
        const unsigned char type = typeOf(stream.get(), *entry);
        if (type == DT_REG && formatOf(entry->d_name) != Format::None) {
            m_found(folder.path + entry->d_name);
        } else if (type == DT_DIR && !holdsNoLogs(entry->d_name) && m_folders.size() < room) {
            std::string path = folder.path + entry->d_name + "/";
            if (!m_known.contains(path))
                m_known.insert(m_folders.emplace_back(Folder{std::move(path)}).path);
        }
    }
    // A change within the same tick would leave the stamp as it is, and some file systems tick in seconds.
    const std::int64_t tick = version % 1'000'000'000 == 0 ? 2'000'000'000 : 20'000'000;
    folder.listedVersion = std::abs(now - version) > tick ? version : -1;
    folder.restsUntil = m_looks + entries / entriesPerRest;
}

} // namespace sortie::metrics
