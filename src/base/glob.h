#pragma once

#include <string_view>

namespace sortie {

/// Matches a relative path as git does: `*`, `?` and `[a-z]` stay within one name, and a whole `**` spans
/// folders.
bool matchesGlob(std::string_view pattern, std::string_view path);

} // namespace sortie
