#pragma once

#include <functional>
#include <string>
#include <sys/stat.h>

namespace sortie {

/// Called with a path relative to the root. For a folder, returning true goes inside it.
using Visitor = std::function<bool(const std::string &path, const struct stat &status)>;

/// Visits everything below `root` in the order of the names, a folder before its contents. Links are not
/// followed.
void walkTree(const std::string &root, const Visitor &visit);

} // namespace sortie
