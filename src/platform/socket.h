#pragma once

#include "platform/fd.h"

namespace sortie {

/// No child process inherits it. It is empty if nobody is waiting.
Fd acceptConnection(const Fd &listener);

/// Ends both directions, which frees any thread that reads or writes.
void shutDown(const Fd &socket);

/// A read then fails once nothing has come for so long.
void setReadTimeout(const Fd &socket, std::chrono::seconds timeout);

} // namespace sortie
