#pragma once

#include "agent/machine/sockets.h"

#include <vector>

/// IPv4 between the nodes of a job. No socket here blocks.
namespace sortie::agent {

struct Interface {
    std::string name;
    std::string address;
};

std::string hostName();

/// Those that are up, the likeliest to reach another machine first, and loopback last.
std::vector<Interface> interfaces();
/// Apart from loopback.
std::vector<std::string> ownAddresses();
/// Empty if no interface has that address.
std::string interfaceWith(const std::string &address);

/// Empty if nobody is waiting.
Fd acceptFrom(const Fd &listener);
/// Begins to connect. Empty if the host is unknown or has no route.
Fd dial(const std::string &host, int port);
bool isReachable(const std::string &host, int port, double seconds);

std::string localAddress(const Fd &socket);
std::string remoteAddress(const Fd &socket);

/// Has the kernel break the connection once the other machine has been silent for `seconds`. Unlike a
/// heartbeat, that does not mistake a busy or a suspended process for a lost one.
void breakWhenSilent(const Fd &socket, double seconds);

void waitForAny(const std::vector<int> &sockets, double seconds);

} // namespace sortie::agent
