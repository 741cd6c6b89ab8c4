#pragma once

#include <functional>
#include <string>
#include <sys/stat.h>

namespace sortie {

using Visitor = std::function<bool(const std::string &path, const struct stat &status)>;

/// For the agent: the walk of platform/filestatus.h, with all that the system tells of each file.
void walkTree(const std::string &root, const Visitor &visit);

} // namespace sortie
