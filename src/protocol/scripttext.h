#pragma once

#include <set>
#include <string_view>
#include <vector>

/// What can be told from a script or a command without running it.
namespace sortie::protocol {

/// The runs of letters, digits, underscores and `further` characters.
std::vector<std::string_view> wordsOf(std::string_view text, std::string_view further);

/// The first parts of the modules that a script imports, or that a command runs with -m.
std::set<std::string_view> modulesIn(std::string_view text);

} // namespace sortie::protocol
