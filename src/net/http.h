#pragma once

#include "net/connection.h"
#include "protocol/notices.h"

namespace sortie::net {

/// Connects, through the proxy in https_proxy if there is one, and encrypts where the address asks for it.
Result<Connection> openWebServer(const protocol::WebAddress &address, const std::string &extraRoots);

/// Fails unless the answer is a success. No message holds the address's path, which is often a secret.
Result<void> postJson(Connection &connection, const protocol::WebAddress &address, const std::string &json);

} // namespace sortie::net
