#pragma once

#include "base/hash.h"

#include <cstdint>
#include <limits>
#include <string_view>
#include <vector>

namespace sortie {

/// Fails with TooLarge, before reading, when the file is longer than `limit`.
Result<std::string> readFile(const std::string &path,
                             std::uint64_t limit = std::numeric_limits<std::uint64_t>::max());

/// Of at most the first `size` bytes, which stay the same while a file grows.
Result<Digest> digestOfFile(const std::string &path, std::uint64_t size = UINT64_MAX);

enum class Durability {
    Synced, ///< Survives a power cut.
    Cached, ///< Survives a killed process; for files that can be made again.
};

/// Replaces the file in one step: a reader, or a crash, sees the old bytes or the new ones.
Result<void> replaceFile(const std::string &path, std::string_view bytes, unsigned mode = 0666,
                         Durability durability = Durability::Synced);

/// The copy replaces any file of that name in one step. The folders above it are made.
Result<void> copyFile(const std::string &from, const std::string &to);

/// In one step, and over any file of that name. After a failure, systemError() tells why.
bool renameFile(const std::string &from, const std::string &to);
void removeFile(const std::string &path);

Result<void> makeLink(const std::string &path, const std::string &target);
/// Empty for what is no link.
std::string targetOfLink(const std::string &path);

/// Makes the folder and those above it.
Result<void> makeFolders(const std::string &path);

/// Removes a file or a whole folder without following links. What cannot be removed stays.
void removeTree(const std::string &path);

/// The names in a folder, sorted; none if it cannot be read.
std::vector<std::string> listFolder(const std::string &path);

bool pathExists(const std::string &path);
/// 0 for a missing file.
std::uint64_t fileSize(const std::string &path);
/// "" for a bare name.
std::string parentOf(std::string_view path);
std::string_view fileNameOf(std::string_view path);

/// Whether the path stays below the folder that it is joined to: relative, with no "", "." or ".." part.
bool isSafeRelativePath(std::string_view path);

} // namespace sortie
