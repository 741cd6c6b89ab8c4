#pragma once

#include "link/ssh/session.h"
#include "link/ssh/sshdelegate.h"

namespace sortie::link {

/// Signs in with keys, ssh-agent, prompts and a password, as many in turn as the server demands.
Result<void> signIn(SshSession &session, const SshEndpoint &endpoint, SshDelegate &delegate);

} // namespace sortie::link
