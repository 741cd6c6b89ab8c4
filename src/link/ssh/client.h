#pragma once

#include "link/pipe.h"
#include "link/ssh/endpoint.h"
#include "link/ssh/sshuser.h"

#include <stop_token>

namespace sortie::link {

/// Which SSH client reaches a host: libssh, or the user's own `ssh` where that can do more.
struct SshClient {
    bool isOpenSsh = false;
    Message reason;

    /// Which it is and why, in whole sentences.
    [[nodiscard]] Message description() const;
};

/// It runs a few programs, and does not connect.
Result<SshClient> chooseClient(const SshEndpoint &endpoint);
/// Forgets that libssh was once refused there.
void forgetClient(const SshEndpoint &endpoint);

/// Runs a one-line `sh` script on one of the user's hosts, with whichever client gets in.
/// A `pinnedFingerprint` is the only key that the last server may have.
Result<std::unique_ptr<Pipe>> openHostPipe(const SshEndpoint &endpoint, const QString &pinnedFingerprint,
                                           const std::string &script, const SshUser &user,
                                           const std::stop_token &stop);

} // namespace sortie::link
