#include "link/ssh/signin.h"

#include "base/textutil.h"
#include "support/paths.h"
#include "support/text.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace sortie::link {

namespace {

bool advanced(int outcome)
{
    return outcome == SSH_AUTH_SUCCESS || outcome == SSH_AUTH_PARTIAL;
}

SshKey loadPrivateKey(const QString &file, const QString &passphrase)
{
    // Without a callback, OpenSSL would ask for the passphrase on the terminal itself.
    const auto refuse = [](const char *, char *, std::size_t, int, int, void *) { return -1; };
    const QByteArray phrase = passphrase.toUtf8();
    ssh_key key = nullptr;
    ssh_pki_import_privkey_file(qUtf8Printable(file), phrase.isEmpty() ? nullptr : phrase.constData(), refuse,
                                nullptr, &key);
    return SshKey(key);
}

class SignIn {
public:
    SignIn(SshSession &session, const SshEndpoint &endpoint, SshDelegate &delegate)
        : m_session(session.get()), m_endpoint(endpoint), m_delegate(delegate), m_account(endpoint.account())
    {
    }

    Result<void> run()
    {
        int outcome = ssh_userauth_none(m_session, nullptr);
        for (int factors = 0; factors < 4 && outcome != SSH_AUTH_SUCCESS; ++factors) {
            outcome = tryNextFactor();
            if (!advanced(outcome))
                break;
        }
        if (outcome == SSH_AUTH_SUCCESS)
            return {};
        return m_cancelled ? cancelledError() : signInError(m_account, m_notes);
    }

private:
    int tryNextFactor()
    {
        const int methods = ssh_userauth_list(m_session, nullptr);
        const auto offers = [&](int method) { return (methods & method) != 0 && !m_cancelled; };
        int outcome = offers(SSH_AUTH_METHOD_PUBLICKEY) ? tryKeys() : SSH_AUTH_DENIED;
        if (outcome == SSH_AUTH_DENIED && offers(SSH_AUTH_METHOD_INTERACTIVE))
            outcome = tryPrompts();
        if (outcome == SSH_AUTH_DENIED && offers(SSH_AUTH_METHOD_PASSWORD))
            outcome = tryPassword();
        return outcome;
    }

    /// Files come before the agent, whose many keys could use up the server's attempts. Files that need a
    /// passphrase come last, because the agent may hold them unlocked.
    int tryKeys()
    {
        QStringList locked;
        for (const QString &file : m_endpoint.identityFiles) {
            if (!QFileInfo::exists(file))
                continue;
            const SshKey key = loadPrivateKey(file, {});
            if (!key)
                locked.append(file);
            else if (const int outcome = offerKey(key, file); outcome != SSH_AUTH_DENIED)
                return outcome;
        }
        if (m_endpoint.identityAgent != "none" && (!m_endpoint.identitiesOnly || !locked.isEmpty())) {
            if (const int outcome = ssh_userauth_agent(m_session, nullptr); advanced(outcome))
                return outcome;
        }
        for (const QString &file : locked) {
            if (const int outcome = tryLockedKey(file); outcome != SSH_AUTH_DENIED)
                return outcome;
        }
        return SSH_AUTH_DENIED;
    }

    int offerKey(const SshKey &key, const QString &file)
    {
        const int outcome = ssh_userauth_publickey(m_session, nullptr, key.get());
        if (!advanced(outcome))
            noteRefusedKey(file);
        return outcome;
    }

    void noteRefusedKey(const QString &file)
    {
        m_notes.append(Tr::tr("It refused the key %1.").arg(paths::abbreviated(file)));
    }

    int tryLockedKey(const QString &file)
    {
        ssh_key raw = nullptr;
        ssh_pki_import_pubkey_file(qUtf8Printable(file + ".pub"), &raw);
        if (const SshKey publicKey(raw);
            publicKey && !advanced(ssh_userauth_try_publickey(m_session, nullptr, raw))) {
            noteRefusedKey(file); // No use asking for its passphrase.
            return SSH_AUTH_DENIED;
        }
        const QString name = "ssh-passphrase/" + file;
        for (int attempt = 0; attempt < attemptLimit; ++attempt) {
            const auto passphrase =
                ask(Tr::tr("Passphrase for %1").arg(paths::abbreviated(file)), name, false, attempt);
            if (!passphrase)
                return SSH_AUTH_DENIED;
            if (const SshKey key = loadPrivateKey(file, *passphrase)) {
                m_delegate.secretWorked(name);
                return offerKey(key, file);
            }
        }
        m_notes.append(Tr::tr("%1 did not open: the passphrase is wrong, or it is not a private key.")
                           .arg(paths::abbreviated(file)));
        return SSH_AUTH_DENIED;
    }

    int tryPrompts()
    {
        for (int attempt = 0; attempt < attemptLimit; ++attempt) {
            int questions = 0;
            int outcome = ssh_userauth_kbdint(m_session, nullptr, nullptr);
            for (; outcome == SSH_AUTH_INFO; outcome = ssh_userauth_kbdint(m_session, nullptr, nullptr)) {
                questions += ssh_userauth_kbdint_getnprompts(m_session);
                if (!answerPrompts(attempt))
                    return SSH_AUTH_ERROR; // The server waits for an answer, so no other method can follow.
            }
            if (advanced(outcome))
                m_delegate.secretWorked(m_endpoint.passwordKey());
            if (outcome != SSH_AUTH_DENIED || questions == 0)
                return outcome;
        }
        m_notes.append(Tr::tr("It refused the password or code."));
        return SSH_AUTH_ERROR;
    }

    bool answerPrompts(int attempt)
    {
        const char *instruction = ssh_userauth_kbdint_getinstruction(m_session);
        for (int index = 0; index < ssh_userauth_kbdint_getnprompts(m_session); ++index) {
            char echo = 0;
            const QString prompt =
                toQt(plainText(ssh_userauth_kbdint_getprompt(m_session, index, &echo))).trimmed();
            const bool isPassword = asksForPassword(prompt);
            const QString question =
                (toQt(plainText(instruction ? instruction : "")) + '\n' + prompt).trimmed();
            const auto answer =
                ask(question, isPassword ? m_endpoint.passwordKey() : QString(), echo != 0, attempt);
            if (!answer)
                return false;
            ssh_userauth_kbdint_setanswer(m_session, index, qUtf8Printable(*answer));
        }
        return true;
    }

    int tryPassword()
    {
        for (int attempt = 0; attempt < attemptLimit; ++attempt) {
            const auto password = ask(Tr::tr("Password"), m_endpoint.passwordKey(), false, attempt);
            if (!password)
                return SSH_AUTH_DENIED;
            const int outcome = ssh_userauth_password(m_session, nullptr, qUtf8Printable(*password));
            if (advanced(outcome))
                m_delegate.secretWorked(m_endpoint.passwordKey());
            if (outcome != SSH_AUTH_DENIED)
                return outcome;
        }
        m_notes.append(Tr::tr("It refused the password."));
        return SSH_AUTH_DENIED;
    }

    std::optional<QString> ask(const QString &question, const QString &name, bool isVisible, int attempt)
    {
        if (m_cancelled)
            return std::nullopt;
        const Result<QString> answer = m_delegate.secret({m_account, question, name, isVisible, attempt > 0});
        if (answer)
            return *answer;
        m_cancelled = answer.error().code == ErrorCode::Cancelled;
        m_notes.append(answer.error().message);
        return std::nullopt;
    }

    ssh_session m_session;
    const SshEndpoint &m_endpoint;
    SshDelegate &m_delegate;
    QString m_account;
    QList<Message> m_notes;
    bool m_cancelled = false;
};

} // namespace

Result<void> signIn(SshSession &session, const SshEndpoint &endpoint, SshDelegate &delegate)
{
    return SignIn(session, endpoint, delegate).run();
}

bool opensWithoutPassphrase(const QString &keyFile)
{
    return bool(loadPrivateKey(keyFile, {}));
}

bool asksForPassword(const QString &prompt)
{
    static const QRegularExpression password(R"(^(\S+ )?password( for \S+)?:?$)",
                                             QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression changesEachTime("one-time|otp|new|token",
                                                    QRegularExpression::CaseInsensitiveOption);
    return prompt.contains(password) && !prompt.contains(changesEachTime);
}

Error signInError(const QString &account, const QList<Message> &causes)
{
    const Message cause = causes.isEmpty() ? Tr::tr("No key of yours was accepted.") : joinMessages(causes);
    return makeError(ErrorCode::Denied,
                     Tr::tr("Cannot sign in to %1. %2 Check the user name, and that your public key is in "
                            "~/.ssh/authorized_keys there.")
                         .arg(account, cause));
}

} // namespace sortie::link
