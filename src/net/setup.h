#pragma once

#include <string>

namespace sortie::net {

/// Call it first in a static program: the machine's settings may name modules, which that cannot load.
void ignoreOpenSslSettings();

/// Such a host is never reached through a proxy.
bool isLoopback(const std::string &host);

} // namespace sortie::net
