#pragma once

#include "accounts/prompter.h"
#include "store/store.h"

#include <QHash>

#include <mutex>

namespace sortie::jobs {

/// Passwords and passphrases that have worked in this process, so that a lost connection comes back unasked.
class SecretMemory {
public:
    [[nodiscard]] std::optional<QString> find(const QString &key) const;
    void keep(const QString &key, const QString &secret);

private:
    mutable std::mutex m_mutex;
    QHash<QString, QString> m_secrets;
};

/// Answers the questions of one connection attempt: from memory, the keychain and the store, then from the
/// user.
class Credentials : public link::SshDelegate {
public:
    /// With no prompter, the user is not disturbed.
    Credentials(const store::Store &store, SecretMemory &memory, Prompter *prompter)
        : m_store(store), m_memory(memory), m_prompter(prompter)
    {
    }

    Result<QString> trustedFingerprint(const QString &server) override;
    Result<void> trust(const link::HostKey &key) override;
    Result<QString> secret(const link::SecretPrompt &prompt) override;
    void secretWorked(const QString &key) override;
    /// Shows words that take no answer, if there is anyone to see them.
    void tell(const QString &text) const;

private:
    const store::Store &m_store;
    SecretMemory &m_memory;
    Prompter *m_prompter;
    QHash<QString, TypedSecret> m_answers;
};

} // namespace sortie::jobs
