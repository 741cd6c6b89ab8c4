#pragma once

#include "link/ssh/endpoint.h"

namespace sortie::link {

/// What the user has set up for this server that only OpenSSH can do, as a sentence. Empty if libssh will do.
/// It runs `ssh-add` and `klist`, and does not connect.
Message whyOpenSshIsNeeded(const SshEndpoint &endpoint);

/// Whether the user's `ssh` is 8.5 or later, which marks the server's questions so that they cannot pass for
/// its own.
bool hasUsableOpenSsh(const SshEndpoint &endpoint);

/// Whether ssh-agent holds the key of this ".pub" file.
bool agentHolds(const SshEndpoint &endpoint, const QString &publicKeyFile);

} // namespace sortie::link
