#pragma once

#include "base/hash.h"

#include <algorithm>
#include <compare>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace sortie {

/// Since 1970.
struct FileTime {
    std::int64_t seconds = 0;
    std::int64_t nanoseconds = 0;

    auto operator<=>(const FileTime &) const = default;
    [[nodiscard]] double inSeconds() const { return double(seconds) + double(nanoseconds) / 1e9; }
    /// A file may carry any date, and 64 bits of nanoseconds end in 2262.
    [[nodiscard]] std::int64_t inNanoseconds() const
    {
        return std::clamp<std::int64_t>(seconds, 0, 9'000'000'000) * 1'000'000'000 + nanoseconds;
    }
};

/// The clock that files are stamped by, in nanoseconds. It ticks only every few milliseconds.
std::int64_t fileClock();

enum class FileKind { Missing, File, Folder, Link, Other };

struct FileStatus {
    FileKind kind = FileKind::Missing;
    unsigned permissions = 0; ///< As in 0755.
    std::uint64_t device = 0;
    std::uint64_t inode = 0;
    std::uint64_t names = 0; ///< How many hard links it has.
    std::uint64_t size = 0;
    FileTime modified;
    FileTime changed; ///< No program can set it.

    explicit operator bool() const { return kind != FileKind::Missing; }
    [[nodiscard]] bool isFile() const { return kind == FileKind::File; }
    [[nodiscard]] bool isFolder() const { return kind == FileKind::Folder; }
    [[nodiscard]] bool isLink() const { return kind == FileKind::Link; }
    /// Differs whenever the file has changed.
    [[nodiscard]] Digest stamp() const;
    /// Within one tick of its file system's clock, a file could change again and keep its stamp.
    [[nodiscard]] bool hasSettled(double now) const;
};

/// Where the answer is Missing, systemError() tells why.
FileStatus fileStatus(const std::string &path);
FileStatus fileStatus(int fd);
/// Of a link itself, not of what it leads to.
FileStatus linkStatus(const std::string &path);

/// Links are not followed, and not every file system knows.
std::optional<FileTime> birthTimeOf(const std::string &path);

/// Cuts the file to `size`, and dates it to a whole second.
bool setSizeAndTime(int fd, std::uint64_t size, std::int64_t modified);

/// Visits everything below `root` by its relative path, in the order of the names, and a folder before its
/// contents. For a folder, returning true goes inside it. Links are not followed.
void walkTree(const std::string &root,
              const std::function<bool(const std::string &path, const FileStatus &status)> &visit);

/// Visits the names in one folder, in no order, at the least cost. Returns false as soon as `visit` does.
bool forEachName(const std::string &folder,
                 const std::function<bool(const char *name, FileKind kind)> &visit);

} // namespace sortie
