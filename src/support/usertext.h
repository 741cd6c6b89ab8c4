#pragma once

#include "base/result.h"

#include <QString>

/// How the client reads text that a user wrote. All of it comes back as UTF-8, with the line ends that it
/// had.
namespace sortie {

/// Takes UTF-8, or what a byte order mark announces. Anything else is refused as BadInput, under `name`: a
/// guess would misread most legacy encodings in silence.
Result<std::string> decodeUserText(std::string bytes, const QString &name);
Result<std::string> readUserText(const QString &path, std::uint64_t limit);

} // namespace sortie
