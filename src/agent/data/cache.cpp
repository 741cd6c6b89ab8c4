#include "agent/data/cache.h"

#include "agent/files/checkout.h"
#include "agent/machine/facts.h"
#include "base/phrase.h"
#include "net/download.h"
#include "platform/files.h"
#include "platform/filestatus.h"
#include "platform/lock.h"
#include "platform/posix/walk.h"
#include "protocol/manifest.h"

#include <unistd.h>
#include <unordered_set>

namespace sortie::agent {

using namespace protocol;

namespace {

Result<Manifest> indexOf(const std::string &copy)
{
    SORTIE_LET(bytes, readFile(copy + "/index"));
    return decodeManifest(bytes);
}

void removeIfIdle(const std::string &copy)
{
    if (const Result<Fd> idle = tryLock(copy + "/lock")) {
        ::unlink((copy + "/index").c_str());
        removeTree(copy);
    }
}

std::uint64_t bytesBelow(const std::string &folder)
{
    std::uint64_t bytes = 0;
    walkTree(folder, [&](const std::string &, const struct stat &status) {
        bytes += std::uint64_t(status.st_blocks) * 512;
        return true;
    });
    return bytes;
}

} // namespace

std::string CachedCopy::folderOf(const Home &home, const std::string &source, const std::string &identity)
{
    std::string name = shownAddress(source);
    name = fileNameOf(name.substr(0, name.find_last_not_of('/') + 1)).substr(0, 24);
    std::ranges::replace_if(name, [](unsigned char c) { return std::isalnum(c) == 0; }, '-');
    return home.path("downloads/" + name + "-" + digestOf(identity).hex().substr(0, 12));
}

Result<CachedCopy> CachedCopy::open(const std::string &sourceFolder, const Digest &version)
{
    const std::string folder = sourceFolder + "/" + version.hex().substr(0, 16);
    SORTIE_TRY(makeFolders(folder + "/files"));
    SORTIE_LET(lock, tryLock(folder + "/lock", LockMode::Shared));
    ::futimens(lock.get(), nullptr);
    return CachedCopy(folder, std::move(lock));
}

Result<CachedCopy> CachedCopy::openWhole(const std::string &sourceFolder)
{
    for (const std::string &folder : copiesIn(sourceFolder)) {
        SORTIE_LET(lock, tryLock(folder + "/lock", LockMode::Shared));
        if (CachedCopy copy(folder, std::move(lock)); copy.isWhole()) {
            ::futimens(copy.m_lock.get(), nullptr);
            return copy;
        }
    }
    return Error{ErrorCode::NotFound};
}

std::string CachedCopy::version() const
{
    return std::string(fileNameOf(m_folder));
}

bool CachedCopy::isWhole() const
{
    const Result<Manifest> index = indexOf(m_folder);
    const std::string root = files() + "/";
    return index && std::ranges::all_of(*index, [&](const Entry &entry) {
               return entry.kind != Entry::Kind::File ||
                      net::isUntouched(root + entry.path, entry.size, entry.modified);
           });
}

Result<Manifest> CachedCopy::list() const
{
    SORTIE_LET(index, indexOf(m_folder));
    const Digest ofCopy = digestOf(m_folder);
    const Digest unversioned = digestOf("");
    Manifest entries;
    std::unordered_set<std::string> folders{""};
    for (Entry &entry : index) {
        // A bucket has no folders, and its files no modes.
        for (std::size_t slash = entry.path.find('/'); slash != std::string::npos;
             slash = entry.path.find('/', slash + 1)) {
            if (const auto [folder, isNew] = folders.insert(entry.path.substr(0, slash)); isNew)
                entries.push_back({*folder, Entry::Kind::Folder, 0755});
        }
        if (entry.kind == Entry::Kind::Folder)
            folders.insert(entry.path);
        entry.mode = entry.mode == 0 ? 0644 : entry.mode;
        entry.digest = entry.digest == Digest() || entry.digest == unversioned ? ofCopy : entry.digest;
        entries.push_back(std::move(entry));
    }
    return entries;
}

void CachedCopy::inherit(const std::vector<net::RemoteFile> &wanted) const
{
    std::unordered_map<std::string_view, const net::RemoteFile *> byPath;
    for (const net::RemoteFile &file : wanted)
        byPath.emplace(file.path, &file);
    for (const std::string &copy : copiesIn(parentOf(m_folder))) {
        for (const Entry &entry : copy == m_folder ? Manifest() : indexOf(copy).valueOr({})) {
            const auto file = byPath.find(entry.path);
            const std::string earlier = copy + "/files/" + entry.path;
            const std::string place = files() + "/" + entry.path;
            if (file != byPath.end() && !file->second->version.empty() &&
                digestOf(file->second->version) == entry.digest &&
                net::isUntouched(earlier, entry.size, entry.modified) && makeFolders(parentOf(place)))
                std::ignore = ::link(earlier.c_str(), place.c_str()); // Failing that, it is downloaded.
        }
    }
}

Result<void> CachedCopy::seal(const std::vector<net::RemoteFile> &downloaded) const
{
    Manifest index;
    for (const net::RemoteFile &file : downloaded)
        index.push_back({.path = file.path,
                         .modified = file.modified,
                         .size = file.size ? *file.size : fileSize(files() + "/" + file.path),
                         .digest = digestOf(file.version)});
    if (downloaded.empty()) {
        walkTree(files(), [&](const std::string &path, const struct stat &status) {
            index.push_back(entryOf(files(), path, status));
            return true;
        });
    }
    SORTIE_TRY(replaceFile(path("index"), encodeManifest(index), 0666, Durability::Cached));
    for (const std::string &copy : copiesIn(parentOf(m_folder))) {
        if (copy != m_folder)
            removeIfIdle(copy);
    }
    return {};
}

Result<void> CachedCopy::makeRoom(std::uint64_t bytes, const std::string &shownName,
                                  const std::function<void(std::uint64_t)> &dropSpares) const
{
    if (bytes <= freeDiskBytes(m_folder) && bytes != UINT64_MAX)
        return {};
    if (bytes != UINT64_MAX)
        bytes -= std::min(bytes, bytesBelow(files()) + bytesBelow(path("archive")));
    for (const std::string &copy : copiesIn(parentOf(m_folder))) {
        if (copy != m_folder && bytes > freeDiskBytes(m_folder))
            removeIfIdle(copy);
    }
    dropSpares(bytes);
    if (const std::uint64_t free = freeDiskBytes(m_folder); bytes > free)
        return Error{
            ErrorCode::DiskFull,
            phrase(
                "%1 needs %2, and the machine has %3 free. Sortie's caches cannot make up the rest, and "
                "\"sortie storage TARGET\" shows what else it holds. Free some space there, or ask for more in "
                "resources.storage.",
                shownName, formatBytes(bytes), formatBytes(free))};
    return {};
}

std::vector<std::string> CachedCopy::copiesIn(const std::string &sourceFolder)
{
    std::vector<std::string> copies;
    for (const std::string &name : listFolder(sourceFolder)) {
        if (name != "lock")
            copies.push_back(sourceFolder + "/" + name);
    }
    return copies;
}

bool CachedCopy::isIdle(const std::string &copy)
{
    // A job waits for the first of these locks, and would fail on the second.
    const Result<Fd> unopened = tryLock(parentOf(copy) + "/lock");
    return unopened && tryLock(copy + "/lock");
}

void CachedCopy::dropIfIdle(const std::string &copy)
{
    if (const Result<Fd> unopened = tryLock(parentOf(copy) + "/lock"))
        removeIfIdle(copy);
}

} // namespace sortie::agent
