#include "platform/filestatus.h"

#include "platform/posix/walk.h"

#include <array>
#include <dirent.h>
#include <fcntl.h>
#include <memory>
#include <unistd.h>

namespace sortie {

static FileKind kindOf(mode_t mode)
{
    using enum FileKind;
    return S_ISREG(mode) ? File : S_ISDIR(mode) ? Folder : S_ISLNK(mode) ? Link : Other;
}

static FileStatus converted(const struct stat &status)
{
    return {kindOf(status.st_mode),
            status.st_mode & 0777,
            status.st_dev,
            status.st_ino,
            status.st_nlink,
            std::uint64_t(status.st_size),
            {status.st_mtim.tv_sec, status.st_mtim.tv_nsec},
            {status.st_ctim.tv_sec, status.st_ctim.tv_nsec}};
}

static FileStatus statusAt(int folder, const char *path, int flags)
{
    struct stat status{};
    return ::fstatat(folder, path, &status, flags) == 0 ? converted(status) : FileStatus();
}

std::int64_t fileClock()
{
    timespec now{};
    ::clock_gettime(CLOCK_REALTIME_COARSE, &now);
    return FileTime{now.tv_sec, now.tv_nsec}.inNanoseconds();
}

Digest FileStatus::stamp() const
{
    const std::array facts{std::int64_t(inode),  std::int64_t(size), modified.seconds,
                           modified.nanoseconds, changed.seconds,    changed.nanoseconds};
    return digestOf({reinterpret_cast<const char *>(facts.data()), sizeof facts});
}

bool FileStatus::hasSettled(double now) const
{
    const double tick = changed.nanoseconds == 0 ? 2 : 0.05;
    return changed.inSeconds() + tick < now;
}

FileStatus fileStatus(const std::string &path)
{
    return statusAt(AT_FDCWD, path.c_str(), 0);
}

FileStatus fileStatus(int fd)
{
    return statusAt(fd, "", AT_EMPTY_PATH);
}

FileStatus linkStatus(const std::string &path)
{
    return statusAt(AT_FDCWD, path.c_str(), AT_SYMLINK_NOFOLLOW);
}

std::optional<FileTime> birthTimeOf(const std::string &path)
{
    struct statx facts{};
    if (::statx(AT_FDCWD, path.c_str(), AT_SYMLINK_NOFOLLOW, STATX_BTIME, &facts) != 0 ||
        (facts.stx_mask & STATX_BTIME) == 0)
        return std::nullopt;
    return FileTime{facts.stx_btime.tv_sec, facts.stx_btime.tv_nsec};
}

bool setSizeAndTime(int fd, std::uint64_t size, std::int64_t modified)
{
    const std::array<timespec, 2> times{{{modified, 0}, {modified, 0}}};
    return ::ftruncate(fd, off_t(size)) == 0 && ::futimens(fd, times.data()) == 0;
}

void walkTree(const std::string &root,
              const std::function<bool(const std::string &, const FileStatus &)> &visit)
{
    walkTree(root, [&](const std::string &path, const struct stat &status) {
        return visit(path, converted(status));
    });
}

bool forEachName(const std::string &folder, const std::function<bool(const char *, FileKind)> &visit)
{
    const std::unique_ptr<DIR, int (*)(DIR *)> stream(::opendir(folder.c_str()), ::closedir);
    while (const dirent *entry = stream ? ::readdir(stream.get()) : nullptr) {
        if (const std::string_view name = entry->d_name; name == "." || name == "..")
            continue;
        if (!visit(entry->d_name,
                   entry->d_type == DT_UNKNOWN
                       ? statusAt(::dirfd(stream.get()), entry->d_name, AT_SYMLINK_NOFOLLOW).kind
                       : kindOf(DTTOIF(entry->d_type))))
            return false;
    }
    return true;
}

} // namespace sortie
