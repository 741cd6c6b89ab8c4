#pragma once

#include "link/ssh/session.h"
#include "link/ssh/sshdelegate.h"

#include <array>

namespace sortie::link {

/// What the user's known_hosts files say about one server. Sortie reads them and never writes to them.
struct KnownKeys {
    QList<HostKey> accepted;
    QStringList revoked;       ///< Fingerprints.
    QString file;              ///< Where the first accepted one stands.
    QString name;              ///< The server as those files spell it.
    bool hasAuthority = false; ///< A @cert-authority line covers it.

    /// The kinds of key to ask the server for, so that it shows one that can be compared.
    [[nodiscard]] QString keyTypes() const;
};

KnownKeys readKnownKeys(const SshEndpoint &endpoint);

/// `trusted` is the fingerprint that the user gave or agreed to, if any. A key that nothing speaks for or
/// against is put to the user.
Result<void> checkHostKey(const HostKey &key, const KnownKeys &known, const QString &trusted,
                          SshDelegate &delegate);

Error revokedKeyError(const QString &server);
/// For a key that differs from the one which `file` has for `name`.
Error changedKeyError(const HostKey &key, const QString &expected, const QString &file, const QString &name);

/// A server has a key of each of these kinds, and the user may hold the fingerprint of any of them.
inline constexpr std::array hostKeyKinds{"ssh-ed25519",
                                         "ecdsa-sha2-nistp256,ecdsa-sha2-nistp384,ecdsa-sha2-nistp521",
                                         "rsa-sha2-512,rsa-sha2-256"};

/// The key that the server showed in the handshake.
HostKey presentedKey(const SshSession &session, const QString &server);

} // namespace sortie::link
