#pragma once

#include "platform/fd.h"

#include <stop_token>

namespace sortie {

/// Connects to the first of the host's addresses that answers, and returns a blocking socket.
/// Fails with Unreachable, and says in which way.
Result<Fd> connectTcp(const std::string &host, int port, const std::stop_token &stop = {});

/// That error. `failure` is the errno of connecting, or 0 for a name that is not known.
Error connectError(const std::string &host, const std::string &port, int failure);

} // namespace sortie
