#include "agent/python/environmentcopy.h"

#include "base/hash.h"
#include "base/phrase.h"
#include "platform/fd.h"
#include "platform/files.h"
#include "platform/memory.h"
#include "platform/system.h"

#include <algorithm>
#include <array>
#include <dirent.h>
#include <fcntl.h>
#include <linux/fs.h>
#include <map>
#include <memory>
#include <sys/ioctl.h>
#include <sys/stat.h>

namespace sortie::agent {

namespace {

constexpr std::string_view bytecodeFolder = "__pycache__";

using Listing = std::map<std::string, struct stat>;

Listing listWithStatus(const std::string &folder)
{
    Listing listing;
    const std::unique_ptr<DIR, int (*)(DIR *)> entries(::opendir(folder.c_str()), ::closedir);
    while (const dirent *entry = entries ? ::readdir(entries.get()) : nullptr) {
        const std::string_view name = entry->d_name;
        struct stat status{};
        if (name != "." && name != ".." && name != bytecodeFolder &&
            ::fstatat(::dirfd(entries.get()), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0)
            listing.emplace(name, status);
    }
    return listing;
}

std::uint64_t markOf(const std::string &path, const struct stat &status)
{
    // A folder's times change whenever Python compiles something in it.
    using Facts = std::array<std::int64_t, 7>;
    const Facts facts = S_ISDIR(status.st_mode)
                            ? Facts{status.st_mode}
                            : Facts{status.st_mode,        std::int64_t(status.st_ino), status.st_size,
                                    status.st_mtim.tv_sec, status.st_mtim.tv_nsec,      status.st_ctim.tv_sec,
                                    status.st_ctim.tv_nsec};
    return digestOf(path + std::string(reinterpret_cast<const char *>(facts.data()), sizeof facts)).low;
}

void addMarks(const std::string &folder, FileMarks &marks)
{
    for (const auto &[name, status] : listWithStatus(folder)) {
        const std::string path = folder + "/" + name;
        marks.push_back(markOf(path, status));
        if (S_ISDIR(status.st_mode))
            addMarks(path, marks);
    }
}

/// Without the start that they share, which an installer may have written with its links resolved.
std::pair<std::string, std::string> relocationOf(const EnvironmentCopy &copy)
{
    const auto shared = std::size_t(std::ranges::mismatch(copy.from, copy.to).in1 - copy.from.begin());
    return {copy.from.substr(shared), copy.to.substr(shared)};
}

Result<void> writeRelocated(const EnvironmentCopy &copy, std::string_view bytes, int source, int target,
                            const std::string &path)
{
    const auto [from, to] = relocationOf(copy);
    std::size_t found = findBytes(bytes, from);
    if (found == std::string_view::npos && ::ioctl(target, FICLONE, source) == 0)
        return {};
    for (; found != std::string_view::npos; found = findBytes(bytes, from)) {
        SORTIE_TRY(writeAll(target, std::string(bytes.substr(0, found)) + to, path));
        bytes.remove_prefix(found + from.size());
    }
    return writeAll(target, bytes, path);
}

Result<void> copyRegularFile(const EnvironmentCopy &copy, const std::string &relative,
                             const struct stat &status)
{
    const std::string path = copy.to + relative;
    SORTIE_LET(source, openFile(copy.from + relative, O_RDONLY));
    SORTIE_LET(target, openFile(path, O_WRONLY | O_CREAT | O_EXCL, status.st_mode & 0777));
    if (const auto size = std::size_t(status.st_size); size > 0) {
        const std::string_view bytes = mapFile(source.get(), size);
        if (bytes.empty())
            return systemError(phrase("read %1", copy.from + relative));
        const Result<void> written = writeRelocated(copy, bytes, source.get(), target.get(), path);
        unmapFile(bytes);
        SORTIE_TRY(written);
    }
    // With its old time, a write in the same tick of the clock as this one still shows.
    const std::array times{status.st_atim, status.st_mtim};
    ::futimens(target.get(), times.data());
    return {};
}

Result<void> copyLink(const EnvironmentCopy &copy, const std::string &relative)
{
    std::string target = targetOfLink(copy.from + relative);
    const auto [from, to] = relocationOf(copy);
    if (const std::size_t found = target.find(from); found != std::string::npos)
        target.replace(found, from.size(), to);
    return makeLink(copy.to + relative, target);
}

Result<void> copyFolder(const EnvironmentCopy &copy, const std::string &relative)
{
    if (copy.shouldStop && copy.shouldStop())
        return Error{ErrorCode::Cancelled};
    const std::string folder = copy.to + relative;
    SORTIE_TRY(makeFolders(folder));
    const Listing wanted = listWithStatus(copy.from + relative);
    Listing kept = listWithStatus(folder);
    const std::size_t removed = std::erase_if(kept, [&](const auto &entry) {
        const std::string path = folder + "/" + entry.first;
        if (wanted.contains(entry.first) &&
            std::ranges::binary_search(copy.intact, markOf(path, entry.second)))
            return false;
        removeTree(path);
        return true;
    });
    if (removed > 0 || kept.size() != wanted.size())
        removeTree(folder + "/" + std::string(bytecodeFolder));
    for (const auto &[name, status] : wanted) {
        const std::string path = relative + "/" + name;
        if (S_ISDIR(status.st_mode))
            SORTIE_TRY(copyFolder(copy, path));
        else if (!kept.contains(name))
            SORTIE_TRY(S_ISLNK(status.st_mode) ? copyLink(copy, path) : copyRegularFile(copy, path, status));
    }
    return {};
}

} // namespace

FileMarks markFiles(const std::string &folder)
{
    FileMarks marks;
    if (struct stat status{}; ::lstat(folder.c_str(), &status) == 0) {
        marks.push_back(markOf(folder, status));
        addMarks(folder, marks);
    }
    std::ranges::sort(marks);
    return marks;
}

Result<void> copyEnvironment(const EnvironmentCopy &copy)
{
    if (struct stat status{}; ::lstat(copy.to.c_str(), &status) == 0 &&
                              !std::ranges::binary_search(copy.intact, markOf(copy.to, status)))
        removeTree(copy.to);
    return copyFolder(copy, {});
}

} // namespace sortie::agent
