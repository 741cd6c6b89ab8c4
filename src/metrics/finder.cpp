#include "metrics/finder.h"

#include "metrics/names.h"
#include "metrics/text.h"
#include "platform/filestatus.h"

#include <limits>

namespace sortie::metrics {
namespace {

constexpr std::size_t maxFolders = 20'000;
/// A dataset of many folders must leave room for those that the job makes.
constexpr std::size_t maxUnchangedFolders = 12'000;
constexpr std::size_t shallowFolders = 48;
constexpr std::size_t busyFolders = 32;
constexpr std::size_t foldersInTurn = 128;
/// In directory entries.
constexpr std::int64_t costOfOpening = 22;
constexpr std::int64_t entriesPerRest = 500;

bool holdsNoLogs(std::string_view folder)
{
    return isOneOf(folder, {".git", ".hg", ".venv", ".cache", ".ipynb_checkpoints", "__pycache__",
                            "site-packages", "node_modules"});
}

} // namespace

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
    const FileStatus status = linkStatus(path);
    if (!status.isFolder())
        return;
    const std::int64_t version = status.changed.inNanoseconds();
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
    m_budget -= costOfOpening;
    const std::size_t room = version >= m_since ? maxFolders : maxUnchangedFolders;
    std::int64_t entries = 0;
    const bool isWhole = forEachName(m_root + folder.path, [&](const char *name, FileKind kind) {
        // The first look delays the job's start, so it leaves even a half-read folder.
        if (--m_budget < 0 && m_looks == 0)
            return false;
        ++entries;
        if (kind == FileKind::File && formatOf(name) != Format::None) {
            m_found(folder.path + name);
        } else if (kind == FileKind::Folder && !holdsNoLogs(name) && m_folders.size() < room) {
            std::string path = folder.path + name + "/";
            if (!m_known.contains(path))
                m_known.insert(m_folders.emplace_back(Folder{std::move(path)}).path);
        }
        return true;
    });
    if (!isWhole)
        return;
    // A change within the same tick would leave the stamp as it is, and some file systems tick in seconds.
    const std::int64_t tick = version % 1'000'000'000 == 0 ? 2'000'000'000 : 20'000'000;
    folder.listedVersion = std::abs(now - version) > tick ? version : -1;
    folder.restsUntil = m_looks + entries / entriesPerRest;
}

} // namespace sortie::metrics
