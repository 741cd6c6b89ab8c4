#pragma once

#include <string>

namespace sortie {

/// Empty for a user who has only a number, as in some containers.
std::string userName();
unsigned userNumber();

} // namespace sortie
