#pragma once

#include "base/result.h"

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

private:
    int m_fd = -1;
};

/// The error for `errno`, as "Cannot <action>: <cause>." with a remedy where one is known.
Error systemError(std::string_view action);

/// Opens with O_CLOEXEC added.
Result<Fd> openFile(const std::string &path, int flags, unsigned mode = 0666);

/// `name` says in an error what was being written.
Result<void> writeAll(int fd, std::string_view bytes, std::string_view name);

/// Reads until `size` bytes have come or the stream ends, and returns how many came.
Result<std::size_t> readFully(int fd, char *buffer, std::size_t size);

/// Up to `size` bytes from `offset`: fewer only at the end of the file.
Result<std::string> readAt(int fd, std::uint64_t offset, std::size_t size);

/// Returns false if it is stopped first.
bool waitUntilReadable(int fd, const std::stop_token &stop);

} // namespace sortie
