#pragma once

#include <string>

namespace sortie {

/// Gives the owner all rights to a folder and to those below it, so that their contents can be moved and
/// removed. Links are not followed.
void unlockFolders(const std::string &root);

/// Takes all rights from everybody but the owner. A folder that is meant to be shared, like /tmp, stays as it
/// is.
void closeToOthers(const std::string &path);

/// Whether this user may see what a folder holds.
bool mayEnter(const std::string &folder);

} // namespace sortie
