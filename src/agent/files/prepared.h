#pragma once

#include "base/result.h"

#include <set>

/// What a prepare step made, kept for later jobs. Files are shared as hard links, not through one link to a
/// folder: relative links among them then still work, and what a job adds to those folders stays its own.
namespace sortie::agent {

/// Every path below the workspace, for telling afterwards what is new.
std::set<std::string> listPaths(const std::string &workspace);

/// Keeps all that is not among the paths from `before`. `shared` appears whole or not at all.
Result<void> keepPrepared(const std::string &workspace, const std::set<std::string> &before,
                          const std::string &shared);

/// Files that the workspace has already stay as they are.
Result<void> restorePrepared(const std::string &shared, const std::string &workspace);

} // namespace sortie::agent
