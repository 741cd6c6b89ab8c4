#pragma once

#include <string>

namespace sortie {

/// Gives the owner all rights to a folder and to those below it, so that their contents can be moved and
/// removed. Links are not followed.
void unlockFolders(const std::string &root);

} // namespace sortie
