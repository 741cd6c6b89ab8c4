#pragma once

#include "link/ssh/endpoint.h"

namespace sortie::link {

/// Why an `ssh` for this server ended, from its standard error. Nothing where it names no cause that is
/// known. `notes` are what Sortie saw of the sign-in.
std::optional<Error> explainOpenSshFailure(const QString &output, const SshEndpoint &endpoint,
                                           QList<Message> notes);

/// Whether it was refused by a server that would have taken a password or a code.
bool wantsPrompts(const QString &output);

/// The last lines of it that a user should see.
QString worthShowing(const QString &output);

} // namespace sortie::link
