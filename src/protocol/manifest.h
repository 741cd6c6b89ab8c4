#pragma once

#include "base/hash.h"

#include <vector>

namespace sortie::protocol {

struct Entry {
    enum class Kind : std::uint8_t { File, Link, Folder };

    std::string path; ///< Relative, as the bytes that the file system has.
    Kind kind = Kind::File;
    std::uint32_t mode = 0;
    std::int64_t modified = 0; ///< Whole seconds, which every file system can hold.
    std::uint64_t size = 0;
    Digest digest;
    std::string target; ///< Of a link.

    bool operator==(const Entry &) const = default;
};

/// A tree of files. A folder stands before what it holds.
using Manifest = std::vector<Entry>;

std::string encodeManifest(const Manifest &manifest);
/// Fails on any path that could lead outside the tree, by its spelling or through one of the tree's links.
Result<Manifest> decodeManifest(std::string_view bytes);

std::uint64_t totalSize(const Manifest &manifest);

} // namespace sortie::protocol
