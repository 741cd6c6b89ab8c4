#pragma once

#include "link/pipe.h"
#include "link/ssh/endpoint.h"
#include "link/ssh/sshuser.h"

#include <stop_token>

namespace sortie::link {

/// Like openSshPipe(), with the user's own `ssh`. `script` is for `sh`, on one line.
Result<std::unique_ptr<Pipe>> openOpenSshPipe(const QList<SshEndpoint> &route,
                                              const QString &pinnedFingerprint, const std::string &script,
                                              const SshUser &user, const std::stop_token &stop);

} // namespace sortie::link
