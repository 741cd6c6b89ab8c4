#pragma once

#include "base/hash.h"
#include "platform/filestatus.h"

namespace sortie::protocol {

/// Of the hidden folder that an earlier result of a prepare step is moved to.
inline constexpr std::string_view asideEnding = ".sortie-old";

/// Differs whenever the file has been written to, linked or moved.
std::string timesOf(const FileStatus &status);

/// Trainers leave their caches beside the data.
bool isCacheOfData(std::string_view path);

/// Differs whenever a file, or anything below a folder, has been written to. It follows links, and reads no
/// contents.
Digest versionOfPath(const std::string &path);

} // namespace sortie::protocol
