#pragma once

#include "base/result.h"

#include <QString>

namespace sortie::link {

struct HostKey {
    QString server; ///< Its address, and the jump hosts before it.
    QString type;
    QString fingerprint; ///< "SHA256:..."
};

struct SecretPrompt {
    QString title; ///< Who is asking.
    QString question;
    /// Names a password or passphrase that can be kept. Empty for a one-time code.
    QString key;
    bool isVisible = false;
    bool isRetry = false; ///< The last answer was wrong.
};

/// What connecting needs from the user and from storage. It is called on the connecting thread.
class SshDelegate {
public:
    virtual ~SshDelegate() = default;

    /// The fingerprint that the user agreed to for this server, if any.
    virtual Result<QString> trustedFingerprint(const QString &server) = 0;
    /// Asks for consent to a key that was never seen, and remembers it.
    virtual Result<void> trust(const HostKey &key) = 0;

    /// Fails with NeedsConsent where there is nobody to ask.
    virtual Result<QString> secret(const SecretPrompt &prompt) = 0;
    /// The latest answer for `key` was right, so it is worth keeping.
    virtual void secretWorked(const QString &key) = 0;
};

} // namespace sortie::link
