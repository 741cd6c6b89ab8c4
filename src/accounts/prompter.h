#pragma once

#include "link/ssh/sshdelegate.h"

namespace sortie::jobs {

struct TypedSecret {
    QString text;
    bool keep = false; ///< In the keychain, once it has worked.
};

/// How a face asks its user. Calls block the connecting thread. They fail with Cancelled when the user
/// declines, and with NeedsConsent when there is nobody to ask.
class Prompter {
public:
    virtual ~Prompter() = default;

    virtual Result<void> confirmHostKey(const link::HostKey &key) = 0;
    virtual Result<TypedSecret> askSecret(const link::SecretPrompt &prompt) = 0;
    virtual void warn(const QString &text) = 0;
};

/// What to tell someone who is asked to trust a key.
QString explainHostKey(const link::HostKey &key);

} // namespace sortie::jobs
