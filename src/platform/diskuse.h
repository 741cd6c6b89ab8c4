#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace sortie {

/// The room that one file, link or folder takes on its disk.
struct FileUse {
    std::uint64_t bytes = 0;
    std::uint64_t names = 1; ///< How many hard links share those bytes.
    std::uint64_t device = 0;
    std::uint64_t inode = 0;
};

/// Visits `path`, if it exists, and all that is below it, each by its whole path. Links are not followed.
void forEachFileUse(const std::string &path,
                    const std::function<void(const std::string &, const FileUse &)> &visit);

} // namespace sortie
