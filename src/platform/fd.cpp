#include "platform/fd.h"
#include "base/phrase.h"
#include "platform/atclose.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <fcntl.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <system_error>
#include <unistd.h>

namespace sortie {

Fd &Fd::operator=(Fd &&other) noexcept
{
    if (this != &other) {
        close();
        m_fd = std::exchange(other.m_fd, -1);
    }
    return *this;
}

void Fd::close()
{
    if (m_fd < 0)
        return;
    runClosingAction(m_fd);
    ::close(std::exchange(m_fd, -1));
}

/// The system's commonest reasons, named here so that they are translated.
[[maybe_unused]] constexpr std::array commonReasons{fixedPhrase("No such file or directory"),
                                                    fixedPhrase("Permission denied"),
                                                    fixedPhrase("Operation not permitted"),
                                                    fixedPhrase("Read-only file system"),
                                                    fixedPhrase("Is a directory"),
                                                    fixedPhrase("Not a directory"),
                                                    fixedPhrase("File exists"),
                                                    fixedPhrase("Broken pipe"),
                                                    fixedPhrase("Connection reset by peer"),
                                                    fixedPhrase("Address already in use")};

Error systemError(const Message &action)
{
    const int number = errno;

    const Message cause = phrase("Cannot %L1: %L2.", action, phrase(std::generic_category().message(number)));
    switch (number) {
    case ENOSPC:
    case EDQUOT:
        return {ErrorCode::DiskFull,
                phrase("Cannot %L1: the disk is full. Free some space and try again.", action)};
    case ENOENT:
        return {ErrorCode::NotFound, cause};
    case EACCES:
    case EPERM:
    case EROFS:
        return {ErrorCode::Denied, cause + " " + phrase("Check its owner and permissions.")};
    case EPIPE:
    case ECONNRESET:
        return {ErrorCode::Disconnected, cause};
    default:
        return {ErrorCode::Failed, cause};
    }
}

Result<Fd> openFile(const std::string &path, int flags, unsigned mode)
{
    Fd file(::open(path.c_str(), flags | O_CLOEXEC, mode));
    if (!file)
        return systemError(phrase("open %1", path));
    return file;
}

Result<Fd> openFile(const std::string &path, OpenMode mode, unsigned permissions, LinkPolicy links)
{
    const int access =
        mode == OpenMode::Read ? O_RDONLY : O_CREAT | (mode == OpenMode::Append ? O_WRONLY : O_RDWR);
    const int start = mode == OpenMode::Overwrite ? O_TRUNC : mode == OpenMode::Append ? O_APPEND : 0;
    return openFile(path, access | start | O_NONBLOCK | (links == LinkPolicy::Refuse ? O_NOFOLLOW : 0),
                    permissions);
}

Fd makeMemoryFile()
{
    return Fd(::memfd_create("sortie", MFD_CLOEXEC));
}

Fd duplicateOf(int fd)
{
    return Fd(::fcntl(fd, F_DUPFD_CLOEXEC, 3));
}

void setNonBlocking(int fd)
{
    ::fcntl(fd, F_SETFL, O_NONBLOCK);
}

void seekTo(int fd, std::uint64_t offset)
{
    ::lseek(fd, off_t(offset), SEEK_SET);
}

Result<void> writeAll(int fd, std::string_view bytes, std::string_view name)
{
    while (!bytes.empty()) {
        const ssize_t written = ::write(fd, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR)
            return systemError(phrase("write %1", name));
        if (written > 0)
            bytes.remove_prefix(written);
    }
    return {};
}

Result<void> writeAt(int fd, std::uint64_t offset, std::string_view bytes, std::string_view name)
{
    while (!bytes.empty()) {
        const ssize_t count = ::pwrite(fd, bytes.data(), bytes.size(), off_t(offset));
        if (count < 0)
            return systemError(phrase("write %1", name));
        bytes.remove_prefix(count);
        offset += count;
    }
    return {};
}

/// Calls `readFrom` with the count of bytes so far, until there are `size` or the file ends.
template <typename Read>
static Result<std::size_t> readUpTo(std::size_t size, Read readFrom)
{
    std::size_t done = 0;
    while (done < size) {
        const ssize_t count = readFrom(done);
        if (count == 0)
            break;
        if (count < 0 && errno != EINTR)
            return systemError("read");
        if (count > 0)
            done += count;
    }
    return done;
}

Result<std::size_t> readFully(int fd, char *buffer, std::size_t size)
{
    return readUpTo(size, [&](std::size_t done) { return ::read(fd, buffer + done, size - done); });
}

std::size_t readAvailable(int fd, char *buffer, std::size_t size)
{
    for (;;) {
        if (const ssize_t count = ::read(fd, buffer, size); count >= 0 || errno != EINTR)
            return count < 0 ? 0 : count;
    }
}

Result<std::size_t> readAt(int fd, std::uint64_t offset, char *buffer, std::size_t size)
{
    return readUpTo(size, [&](std::size_t done) {
        return ::pread(fd, buffer + done, size - done, off_t(offset + done));
    });
}

Result<std::string> readAt(int fd, std::uint64_t offset, std::size_t size)
{
    std::string bytes(size, '\0');
    SORTIE_LET(count, readAt(fd, offset, bytes.data(), size));
    bytes.resize(count);
    return bytes;
}

Result<std::string> readWhole(int fd)
{
    return readAt(fd, 0, std::max<off_t>(0, ::lseek(fd, 0, SEEK_END)));
}

bool waitUntilReadable(int fd, const std::stop_token &stop)
{
    const Fd stopped(::eventfd(0, EFD_CLOEXEC));
    const std::stop_callback wake(stop, [&stopped] { ::eventfd_write(stopped.get(), 1); });
    std::array<pollfd, 2> waiting{{{fd, POLLIN, 0}, {stopped.get(), POLLIN, 0}}};
    while (::poll(waiting.data(), waiting.size(), -1) < 0 && errno == EINTR) {
    }
    return !stop.stop_requested();
}

bool waitUntilReadable(int fd, std::chrono::milliseconds timeout)
{
    pollfd waiting{fd, POLLIN, 0};
    return ::poll(&waiting, 1, int(timeout.count())) > 0;
}

} // namespace sortie
