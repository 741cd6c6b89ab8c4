#pragma once

#include "base/result.h"

namespace sortie {

/// Gives the file a second name, which takes no room, or copies it where that cannot be. It replaces any file
/// of that name, and makes the folders above it.
Result<void> linkOrCopy(const std::string &from, const std::string &to);

} // namespace sortie
