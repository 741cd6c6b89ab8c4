#pragma once

#include "protocol/notifications.h"

namespace sortie::net {

struct Mail {
    std::string to; ///< Addresses, separated by commas.
    std::string subject;
    std::string body;
};

/// With no `mail` it only connects, encrypts and signs in. `extraRoots` are PEM.
Result<void> sendMail(const protocol::MailServer &server, const std::string &extraRoots,
                      const std::optional<Mail> &mail);

} // namespace sortie::net
