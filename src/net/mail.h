#pragma once

#include "net/connection.h"
#include "protocol/notices.h"

namespace sortie::net {

struct Mail {
    std::string to; ///< Addresses, separated by commas.
    std::string subject;
    std::string body;
};

/// Connects, encrypts and signs in, so that the next step is sending.
Result<Connection> openMailServer(const protocol::MailServer &server, const std::string &extraRoots);
Result<void> sendMail(Connection &connection, const std::string &from, const Mail &mail);

} // namespace sortie::net
