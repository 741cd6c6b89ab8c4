#pragma once

#include "base/fd.h"

#include <stop_token>

namespace sortie {

/// Connects to the first of the host's addresses that answers, and returns a blocking socket.
/// Fails with Unreachable, and says in which way.
Result<Fd> connectTcp(const std::string &host, int port, const std::stop_token &stop = {});

} // namespace sortie
