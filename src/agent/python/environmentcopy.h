#pragma once

#include "base/result.h"

#include <cstdint>
#include <functional>
#include <vector>

/// Makes and repairs a private copy of an environment. No file of a copy is linked to any other.
///
/// Folders named __pycache__ are neither copied nor checked, so that what one job compiled serves the next.
/// One is dropped when anything beside it has changed.
namespace sortie::agent {

/// One number for each file and folder, sorted, which any write to it changes: it covers the inode and the
/// ctime, which not even root can set.
using FileMarks = std::vector<std::uint64_t>;

FileMarks markFiles(const std::string &folder);

struct EnvironmentCopy {
    /// Both paths have the same length. Scripts and compiled programs hold the first, and in the copy they
    /// hold the second, as after conda's own relocation.
    std::string from;
    std::string to;
    FileMarks intact; ///< Files in `to` that have one of these marks are copies already.
    std::function<bool()> shouldStop;
};

/// Makes `to` hold exactly what `from` does.
Result<void> copyEnvironment(const EnvironmentCopy &copy);

} // namespace sortie::agent
