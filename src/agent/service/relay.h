#pragma once

#include "platform/fd.h"

namespace sortie::agent {

/// Carries bytes both ways until the service hangs up or `stop` is requested.
///
/// Once `retiring` is requested, the next HTTP answer tells the client to connect anew, and a connection that
/// idles is closed.
void relay(const Fd &client, const Fd &service, const std::stop_token &retiring, const std::stop_token &stop);

/// Answers with status 503.
void refuse(const Fd &client);

} // namespace sortie::agent
