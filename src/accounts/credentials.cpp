#include "accounts/credentials.h"

#include "secrets/keychain.h"
#include "support/logging.h"
#include "support/text.h"

namespace sortie::jobs {

QString explainHostKey(const link::HostKey &key)
{
    const QString kind = key.type.contains("ed25519") ? "ed25519"
                         : key.type.contains("ecdsa") ? "ecdsa"
                                                      : "rsa";
    return Tr::
        tr("Sortie has not connected to %1 before. Its host key has the fingerprint\n\n%2\n\nTo be sure that it is your machine, "
           "compare that with what this prints there:\nssh-keygen -lf /etc/ssh/ssh_host_%3_key.pub")
            .arg(key.server, key.fingerprint, kind);
}

std::optional<QString> SecretMemory::find(const QString &key) const
{
    const std::scoped_lock lock(m_mutex);
    return m_secrets.contains(key) ? std::optional(m_secrets.value(key)) : std::nullopt;
}

void SecretMemory::keep(const QString &key, const QString &secret)
{
    const std::scoped_lock lock(m_mutex);
    m_secrets.insert(key, secret);
}

Result<QString> Credentials::trustedFingerprint(const QString &server)
{
    return m_store.trustedFingerprint(server);
}

Result<void> Credentials::trust(const link::HostKey &key)
{
    if (!m_prompter)
        return makeError(ErrorCode::NeedsConsent,
                         Tr::tr("The host key of %1 has not been accepted yet.").arg(key.server));
    SORTIE_TRY(m_prompter->confirmHostKey(key));
    return m_store.trust(key.server, key.fingerprint);
}

Result<QString> Credentials::secret(const link::SecretPrompt &prompt)
{
    if (!prompt.key.isEmpty() && !prompt.isRetry) {
        std::optional<QString> known = m_memory.find(prompt.key);
        known = known ? known : secrets::read(prompt.key);
        if (known) {
            m_answers.insert(prompt.key, {*known});
            return *known;
        }
    }
    if (!m_prompter)
        return makeError(ErrorCode::NeedsConsent, Tr::tr("It needs a password, passphrase or code."));
    SORTIE_LET(answer, m_prompter->askSecret(prompt));
    hideFromLog(answer.text);
    if (!prompt.key.isEmpty())
        m_answers.insert(prompt.key, answer);
    return answer.text;
}

void Credentials::secretWorked(const QString &key)
{
    if (!m_answers.contains(key))
        return;
    const TypedSecret answer = m_answers.take(key);
    m_memory.keep(key, answer.text);
    if (const Result<void> kept = answer.keep ? secrets::write(key, answer.text) : Result<void>(); !kept)
        m_prompter->warn(kept.error().message + ' ' +
                         Tr::tr("What you typed is remembered only until Sortie closes."));
}

void Credentials::tell(const QString &text) const
{
    if (m_prompter)
        m_prompter->warn(text);
}

} // namespace sortie::jobs
