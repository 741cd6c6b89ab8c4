#pragma once

#include "link/ssh/session.h"
#include "link/ssh/sshdelegate.h"

namespace sortie::link {

/// Signs in with keys, ssh-agent, prompts and a password, as many in turn as the server demands.
Result<void> signIn(SshSession &session, const SshEndpoint &endpoint, SshDelegate &delegate);

/// How often the user is asked for one secret.
inline constexpr int attemptLimit = 3;

bool opensWithoutPassphrase(const QString &keyFile);
/// Whether a server's prompt is for the account's lasting password, which can be kept.
bool asksForPassword(const QString &prompt);
Error signInError(const QString &account, const QList<Message> &causes);

} // namespace sortie::link
