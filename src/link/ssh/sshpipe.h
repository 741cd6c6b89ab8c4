#pragma once

#include "link/pipe.h"
#include "link/ssh/endpoint.h"
#include "link/ssh/sshdelegate.h"

#include <stop_token>

namespace sortie::link {

/// With libssh: connects through any jump hosts, checks each host key, signs in and runs `command` in the
/// login shell. A `pinnedFingerprint` is the only key that the last server may have.
Result<std::unique_ptr<Pipe>> openSshPipe(const SshEndpoint &endpoint, const QString &pinnedFingerprint,
                                          const std::string &command, SshDelegate &delegate,
                                          const std::stop_token &stop);
/// The same, for what routeTo() gave.
Result<std::unique_ptr<Pipe>> openSshPipe(const QList<SshEndpoint> &route, const QString &pinnedFingerprint,
                                          const std::string &command, SshDelegate &delegate,
                                          const std::stop_token &stop);

} // namespace sortie::link
