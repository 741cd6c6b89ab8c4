#pragma once

#include <string>

namespace sortie {

/// Empty for a user who has only a number, as in some containers.
std::string userName();
unsigned userNumber();
/// As the list of users has it, whatever HOME says.
std::string userHomeFolder();

} // namespace sortie
