#pragma once

#include "base/result.h"

#include <chrono>
#include <cstdint>
#include <stop_token>
#include <string_view>

namespace sortie {

/// Owns a file descriptor.
class Fd {
public:
    Fd() = default;
    explicit Fd(int fd) : m_fd(fd) {}
    Fd(Fd &&other) noexcept : m_fd(std::exchange(other.m_fd, -1)) {}
    Fd &operator=(Fd &&other) noexcept;
    ~Fd() { close(); }

    explicit operator bool() const { return m_fd >= 0; }
    [[nodiscard]] int get() const { return m_fd; }
    void close();
    /// Hands it to whoever will close it.
    int release() { return std::exchange(m_fd, -1); }

private:
    int m_fd = -1;
};

/// The error for `errno`, as "Cannot <action>: <cause>." with a remedy where one is known.
Error systemError(const Message &action);

enum class OpenMode { Read, Write, Overwrite, Append };
enum class LinkPolicy { Follow, Refuse };

/// Writing makes the file, with `permissions`, if need be. It never waits for the other end of a named pipe.
Result<Fd> openFile(const std::string &path, OpenMode mode, unsigned permissions = 0666,
                    LinkPolicy links = LinkPolicy::Follow);
/// For the agent, with the system's own flags. O_CLOEXEC is added.
Result<Fd> openFile(const std::string &path, int flags, unsigned mode = 0666);

/// A file with no name, which never reaches a disk.
Fd makeMemoryFile();

/// No child process inherits it.
Fd duplicateOf(int fd);
void setNonBlocking(int fd);

/// Sets where the next read or write starts.
void seekTo(int fd, std::uint64_t offset);

/// `name` says in an error what was being written.
Result<void> writeAll(int fd, std::string_view bytes, std::string_view name);
Result<void> writeAt(int fd, std::uint64_t offset, std::string_view bytes, std::string_view name);

/// Reads until `size` bytes have come or the stream ends, and returns how many came.
Result<std::size_t> readFully(int fd, char *buffer, std::size_t size);

/// Reads what has come, once anything has. It gives 0 at the end of the stream, and on a failure.
std::size_t readAvailable(int fd, char *buffer, std::size_t size);

/// Up to `size` bytes from `offset`: fewer only at the end of the file.
Result<std::string> readAt(int fd, std::uint64_t offset, std::size_t size);
Result<std::size_t> readAt(int fd, std::uint64_t offset, char *buffer, std::size_t size);
/// All that a file holds, from its start.
Result<std::string> readWhole(int fd);

/// Returns false if it is stopped first.
bool waitUntilReadable(int fd, const std::stop_token &stop);

/// Returns false if the time runs out first.
bool waitUntilReadable(int fd, std::chrono::milliseconds timeout);

} // namespace sortie
