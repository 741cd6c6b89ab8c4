#pragma once

#include <string>
#include <string_view>

namespace sortie {

/// `*`, `?` and `[a-z]` against one file's name, byte by byte.
bool matchesName(const std::string &pattern, const std::string &name);

/// Matches a relative path as git does: `*`, `?` and `[a-z]` stay within one name, and a whole `**` spans
/// folders.
bool matchesGlob(std::string_view pattern, std::string_view path);

} // namespace sortie
