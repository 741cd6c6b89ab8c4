#include "platform/files.h"

#include "base/phrase.h"
#include "base/units.h"
#include "platform/fd.h"
#include "platform/permissions.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <fcntl.h>
#include <filesystem>
#include <sys/file.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

namespace sortie {

namespace fs = std::filesystem;

Result<std::string> readFile(const std::string &path, std::uint64_t limit)
{
    SORTIE_LET(file, openFile(path, O_RDONLY));
    const auto tooLarge = [&] {
        return Error{ErrorCode::TooLarge,
                     phrase("%1 is larger than the limit of %2.", path, formatBytes(limit))};
    };
    const std::uint64_t expected = fileSize(path);
    if (expected > limit)
        return tooLarge();

    // The size is only a hint: files in /proc report none, and others grow while they are read.
    std::string bytes;
    for (std::size_t step = std::max<std::size_t>(expected + 1, 4096);; step = bytes.size()) {
        const std::size_t before = bytes.size();
        bytes.resize(before + step);
        const auto count = readFully(file.get(), bytes.data() + before, step);
        if (!count)
            return systemError(phrase("read %1", path));
        bytes.resize(before + *count);
        if (bytes.size() > limit)
            return tooLarge();
        if (*count < step)
            return bytes;
    }
}

Result<Digest> digestOfFile(const std::string &path, std::uint64_t size)
{
    SORTIE_LET(file, openFile(path, O_RDONLY));
    Hasher hasher;
    std::array<char, 1 << 16> buffer; // Left uninitialised: this runs once for each of a million small files.
    for (;;) {
        const auto count = readFully(file.get(), buffer.data(), std::min<std::uint64_t>(buffer.size(), size));
        if (!count)
            return systemError(phrase("read %1", path));
        hasher.add({buffer.data(), *count});
        size -= *count;
        if (*count < buffer.size())
            return hasher.digest();
    }
}

Result<void> replaceFile(const std::string &path, std::string_view bytes, unsigned mode,
                         Durability durability)
{
    static std::atomic<unsigned> counter;
    const std::string temporary =
        path + ".new-" + std::to_string(::getpid()) + "-" + std::to_string(++counter);
    const Fd file(::open(temporary.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, mode));
    if (!file)
        return systemError(phrase("write %1", path));
    Result<void> result = writeAll(file.get(), bytes, path);
    if (result && durability == Durability::Synced && ::fdatasync(file.get()) != 0)
        result = systemError(phrase("write %1", path));
    if (result && ::rename(temporary.c_str(), path.c_str()) != 0)
        result = systemError(phrase("replace %1", path));
    if (!result)
        ::unlink(temporary.c_str());
    return result;
}

/// Not fs::copy_file(), which reports a disk that fills midway as an I/O error.
static bool copyBytes(const Fd &source, const Fd &target)
{
    ssize_t count = 0;
    do {
        count = ::sendfile(target.get(), source.get(), nullptr, gibibyte);
    } while (count > 0 || (count < 0 && errno == EINTR));
    return count == 0;
}

Result<void> copyFile(const std::string &from, const std::string &to)
{
    SORTIE_LET(source, openFile(from, O_RDONLY));
    struct stat status{};
    ::fstat(source.get(), &status);
    SORTIE_TRY(makeFolders(parentOf(to)));
    // Another copy to this place would write the same part.
    const Result<Fd> turn = openFile(parentOf(to).empty() ? "." : parentOf(to), O_RDONLY | O_DIRECTORY);
    while (turn && ::flock(turn->get(), LOCK_EX) != 0 && errno == EINTR) {
    }
    // Not named after the file, whose name may be as long as a name can be.
    const std::string part =
        to.substr(0, to.size() - fileNameOf(to).size()) + "." + digestOf(fileNameOf(to)).hex() + ".part";
    ::unlink(part.c_str());
    const Fd target(::open(part.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, status.st_mode & 0777));
    if (target && copyBytes(source, target) && ::rename(part.c_str(), to.c_str()) == 0)
        return {};
    const Error error = systemError(phrase("write %1", to));
    ::unlink(part.c_str());
    return error;
}

bool renameFile(const std::string &from, const std::string &to)
{
    return ::rename(from.c_str(), to.c_str()) == 0;
}

void removeFile(const std::string &path)
{
    ::unlink(path.c_str());
}

Result<void> makeLink(const std::string &path, const std::string &target)
{
    return ::symlink(target.c_str(), path.c_str()) == 0 ? Result<void>()
                                                        : systemError(phrase("link %1", path));
}

std::string targetOfLink(const std::string &path)
{
    std::array<char, 4096> target; // Left uninitialised: a dataset may be a million links.
    const ssize_t size = ::readlink(path.c_str(), target.data(), target.size());
    return {target.data(), std::size_t(std::max<ssize_t>(0, size))};
}

Result<void> makeFolders(const std::string &path)
{
    std::error_code failure;
    fs::create_directories(path, failure);
    if (!failure)
        return {};
    errno = failure.value();
    return systemError(phrase("create the folder %1", path));
}

void removeTree(const std::string &path)
{
    std::error_code failure;
    fs::remove_all(path, failure);
    if (failure == std::errc::permission_denied) {
        unlockFolders(path);
        fs::remove_all(path, failure);
    }
}

std::vector<std::string> listFolder(const std::string &path)
{
    std::vector<std::string> names;
    std::error_code failure;
    for (fs::directory_iterator entry(path, failure), end; !failure && entry != end; entry.increment(failure))
        names.push_back(entry->path().filename());
    std::ranges::sort(names);
    return names;
}

bool pathExists(const std::string &path)
{
    return ::access(path.c_str(), F_OK) == 0;
}

std::uint64_t fileSize(const std::string &path)
{
    struct stat status{};
    return ::stat(path.c_str(), &status) == 0 ? status.st_size : 0;
}

std::string parentOf(std::string_view path)
{
    const std::size_t slash = path.rfind('/');
    return slash == std::string_view::npos ? "" : std::string(path.substr(0, slash));
}

std::string_view fileNameOf(std::string_view path)
{
    return path.substr(path.rfind('/') + 1);
}

bool isSafeRelativePath(std::string_view path)
{
    if (path.find('\0') != std::string_view::npos)
        return false;
    for (;;) {
        const std::size_t slash = path.find('/');
        const std::string_view part = path.substr(0, slash);
        if (part.empty() || part == "." || part == "..")
            return false;
        if (slash == std::string_view::npos)
            return true;
        path.remove_prefix(slash + 1);
    }
}

} // namespace sortie
