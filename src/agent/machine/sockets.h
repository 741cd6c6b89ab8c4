#pragma once

#include "platform/fd.h"

namespace sortie::agent {

enum class Reach { Loopback, Network };

/// A listening socket that does not block. Port 0 is any free one. Fails with Busy if the port is taken.
Result<Fd> listenOn(int port, Reach reach);
int portOf(const Fd &listener);

Result<Fd> connectLoopback(int port);
/// Makes each blocking read and write of the socket give up after this long.
void limitWaits(const Fd &socket, int seconds);

} // namespace sortie::agent
