#pragma once

#include "link/ssh/opensshcommand.h"
#include "link/ssh/sshuser.h"

namespace sortie::link {

/// Answers the `ssh` of one hop, in one attempt, as a sign-in with libssh would.
class OpenSshAnswers {
public:
    OpenSshAnswers(OpenSshHop hop, const SshUser &user) : m_hop(std::move(hop)), m_user(user) {}

    /// `instruction` is what the server has said since the last question. After a failure the question is
    /// still open, and `ssh` must be ended before it is closed.
    Result<void> reply(const AskpassQuestion &question, const QString &instruction);
    /// The server has let the user in, so the latest answers were right.
    void keepSecrets();

    /// What may explain a refusal.
    [[nodiscard]] QList<Message> notes() const;
    /// A password or a code has gone to the server, which may count wrong ones.
    [[nodiscard]] bool hasSentSecret() const { return m_hasSentSecret; }
    [[nodiscard]] bool sawOtherHostKey() const { return m_sawOtherHostKey; }

private:
    Result<void> judgeHostKey(const QString &text);
    Result<void> unlock(const AskpassQuestion &question, const QString &file);
    Result<QString> answerServer(const QString &text, const QString &instruction);
    Result<QString> ask(SecretPrompt prompt, const QString &subject);
    /// A ProxyCommand's own ssh asks here too, about other servers.
    [[nodiscard]] bool hasProxyCommand() const;

    OpenSshHop m_hop;
    const SshUser &m_user;
    QHash<QString, int> m_tries;
    QStringList m_secrets; ///< The keys of those that were given.
    QList<Message> m_notes;
    bool m_hasSentSecret = false;
    bool m_sawOtherHostKey = false;
};

} // namespace sortie::link
