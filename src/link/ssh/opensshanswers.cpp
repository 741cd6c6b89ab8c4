#include "link/ssh/opensshanswers.h"

#include "link/ssh/signin.h"
#include "support/paths.h"
#include "support/text.h"

#include <QRegularExpression>

namespace sortie::link {

// A server's own words always follow "(user@host) ", so it cannot pose any question that is matched from the
// start here.

Result<void> OpenSshAnswers::reply(const AskpassQuestion &question, const QString &instruction)
{
    static const QRegularExpression passphrase(R"(^Enter passphrase for key '(.*)':\z)");
    const QString &text = question.text;
    if (question.kind == AskpassQuestion::Kind::Notice) {
        if (!m_user.mayAsk)
            return signInError(m_hop.endpoint.account(), {Tr::tr("It needs a touch of your security key.")});
        m_user.tell(Tr::tr("Touch your security key to sign in to %1.").arg(m_hop.endpoint.account()));
        question.answer({});
    } else if (question.kind == AskpassQuestion::Kind::Confirmation) {
        question.decline(); // Whether to add a key to the agent, which signing in does not need.
    } else if (text.startsWith("The authenticity of host '")) {
        SORTIE_TRY(judgeHostKey(text));
        question.answer("yes");
    } else if (const QRegularExpressionMatch key = passphrase.match(text); key.hasMatch()) {
        return unlock(question, key.captured(1));
    } else {
        SORTIE_LET(answer, answerServer(text, instruction));
        m_hasSentSecret = true;
        question.answer(answer);
    }
    return {};
}

Result<void> OpenSshAnswers::judgeHostKey(const QString &text)
{
    static const QRegularExpression shown(R"(^(\S+) key fingerprint is:? (SHA256:[A-Za-z0-9+/]+))",
                                          QRegularExpression::MultilineOption);
    const QRegularExpressionMatch match = shown.match(text);
    const QString name = text.section('\'', 1, 1).section(' ', 0, 0);
    HostKey key{m_hop.endpoint.serverName(), match.captured(1).toLower(), match.captured(2)};
    const bool isOwn = !hasProxyCommand() || name.compare(m_hop.known.name, Qt::CaseInsensitive) == 0;
    key.server = isOwn ? key.server : name;
    SORTIE_LET(trusted,
               isOwn && m_hop.isPinned ? m_hop.trusted : m_user.delegate.trustedFingerprint(key.server));
    m_sawOtherHostKey = isOwn && !trusted.isEmpty() && key.fingerprint != trusted;
    return checkHostKey(key, isOwn ? m_hop.known : KnownKeys(), trusted, m_user.delegate);
}

Result<void> OpenSshAnswers::unlock(const AskpassQuestion &question, const QString &file)
{
    const QString key = "ssh-passphrase/" + file;
    const Result<QString> answer =
        ask({m_hop.endpoint.account(), Tr::tr("Passphrase for %1").arg(paths::abbreviated(file)), key}, key);
    if (!answer && answer.error().code == ErrorCode::Cancelled)
        return answer.error();
    // ssh does not say whether it took the last one that it allows, or an empty one.
    if (!answer || answer->isEmpty() || m_tries.value(key) >= attemptLimit)
        m_secrets.removeAll(key);
    if (answer) {
        question.answer(*answer);
    } else { // It goes on to the next key.
        m_notes << answer.error().message;
        question.decline();
    }
    return {};
}

Result<QString> OpenSshAnswers::answerServer(const QString &text, const QString &instruction)
{
    static const QRegularExpression fromServer(R"(^\((\S+@\S+)\) (.*))",
                                               QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression plainPassword(R"(^(\S+@\S+)'s password:\z)");
    const SshEndpoint &endpoint = m_hop.endpoint;
    SecretPrompt prompt{endpoint.account(), text};
    QString account;
    bool isPassword = false;
    if (const QRegularExpressionMatch match = fromServer.match(text); match.hasMatch()) {
        account = match.captured(1);
        prompt.question = (instruction + '\n' + match.captured(2)).trimmed();
        isPassword = asksForPassword(match.captured(2).section('\n', -1));
    } else if (const QRegularExpressionMatch plain = plainPassword.match(text); plain.hasMatch()) {
        account = plain.captured(1);
        prompt.question = Tr::tr("Password");
        isPassword = true;
    }
    const QString own =
        endpoint.user + '@' + (endpoint.hostKeyAlias.isEmpty() ? endpoint.host : endpoint.hostKeyAlias);
    if (hasProxyCommand() && !account.isEmpty() && account.compare(own, Qt::CaseInsensitive) != 0)
        prompt.title = account;
    else if (isPassword)
        prompt.key = endpoint.passwordKey();

    // ssh would ask as often again by the next method, which is enough to lock many an account.
    const QString subject = prompt.key.isEmpty() ? text : prompt.key;
    if (m_tries.value(subject) >= attemptLimit)
        return signInError(prompt.title, notes());
    Result<QString> answer = ask(prompt, subject);
    if (answer || answer.error().code == ErrorCode::Cancelled)
        return answer;
    return signInError(prompt.title, notes() << answer.error().message);
}

Result<QString> OpenSshAnswers::ask(SecretPrompt prompt, const QString &subject)
{
    prompt.isRetry = m_tries[subject]++ > 0;
    if (!prompt.key.isEmpty() && !m_secrets.contains(prompt.key))
        m_secrets << prompt.key;
    return m_user.delegate.secret(prompt);
}

void OpenSshAnswers::keepSecrets()
{
    for (const QString &key : std::exchange(m_secrets, {}))
        m_user.delegate.secretWorked(key);
}

QList<Message> OpenSshAnswers::notes() const
{
    QList<Message> notes = m_notes;
    if (m_hasSentSecret)
        notes << Tr::tr("It refused the password or code.");
    else if (!m_hop.mayPrompt && m_hop.endpoint.setting("batchmode") == "yes")
        notes << Tr::tr("No key of yours was accepted.")
              << Tr::tr("Your SSH settings use %1.").arg("BatchMode");
    return notes;
}

bool OpenSshAnswers::hasProxyCommand() const
{
    return m_hop.endpoint.jumps.isEmpty() && !m_hop.endpoint.proxyCommand.isEmpty();
}

} // namespace sortie::link
