#pragma once

#include "platform/fd.h"

#include <vector>

namespace sortie::agent {

enum class Reach { Loopback, Network };

/// A listening socket that does not block. Port 0 is any free one. Fails with Busy if the port is taken.
Result<Fd> listenOn(int port, Reach reach);
int portOf(const Fd &listener);

Result<Fd> connectLoopback(int port);
/// Makes each blocking read and write of the socket give up after this long.
void limitWaits(const Fd &socket, int seconds);

/// One message on a Unix socket, with up to four descriptors beside it.
bool sendWithDescriptors(int socket, std::string bytes, const std::vector<int> &descriptors);
/// Gives the descriptors of one such message. `bytes` is the room for its text, and is cut to what came.
std::vector<Fd> receiveWithDescriptors(int socket, std::string &bytes);

} // namespace sortie::agent
