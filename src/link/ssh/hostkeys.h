#pragma once

#include "link/ssh/session.h"
#include "link/ssh/sshdelegate.h"

namespace sortie::link {

/// What the user's known_hosts files say about one server. Sortie reads them and never writes to them.
struct KnownKeys {
    QList<HostKey> accepted;
    QStringList revoked; ///< Fingerprints.
    QString file;        ///< Where the first accepted one stands.
    QString name;        ///< The server as those files spell it.

    /// The kinds of key to ask the server for, so that it shows one that can be compared.
    [[nodiscard]] QString keyTypes() const;
};

KnownKeys readKnownKeys(const SshEndpoint &endpoint);

/// The key that the server showed in the handshake.
HostKey presentedKey(const SshSession &session, const QString &server);

} // namespace sortie::link
