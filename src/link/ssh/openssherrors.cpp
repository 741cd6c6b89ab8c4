#include "link/ssh/openssherrors.h"

#include "base/textutil.h"
#include "link/ssh/hostkeys.h"
#include "link/ssh/signin.h"
#include "platform/tcp.h"
#include "support/text.h"

#include <QRegularExpression>

#include <cerrno>

namespace sortie::link {

namespace {

QRegularExpressionMatch find(const QString &output, const char *pattern)
{
    return QRegularExpression(pattern, QRegularExpression::MultilineOption).match(output);
}

bool has(const QString &output, const char *pattern)
{
    return find(output, pattern).hasMatch();
}

/// The ways of signing in that the server still offered.
QRegularExpressionMatch findRefusal(const QString &output)
{
    return find(output, R"(^\S+: Permission denied \((.*)\)\.$)");
}

std::optional<Error> hostKeyProblem(const QString &output, const SshEndpoint &endpoint)
{
    if (has(output, "REVOKED HOST KEY DETECTED|^Host key .* revoked by file"))
        return revokedKeyError(endpoint.serverName());
    if (const auto changed = find(output, R"(^Host key for (\S+) has changed)"); changed.hasMatch())
        return changedKeyError({endpoint.serverName(), {}, find(output, R"(^SHA256:[\w+/]+)").captured()}, {},
                               find(output, R"(^Offending \S+ key in (.*):\d+$)").captured(1),
                               changed.captured(1));
    if (has(output, "^Host key verification failed"))
        return makeError(ErrorCode::HostKeyChanged,
                         Tr::tr("ssh does not accept the host key of %1. Correct what it reports.")
                             .arg(endpoint.serverName()));
    return std::nullopt;
}

std::optional<Error> networkProblem(const QString &output, const SshEndpoint &endpoint)
{
    const auto unreachable = [&](int failure) {
        return connectError(endpoint.host.toStdString(), std::to_string(endpoint.port), failure);
    };
    if (has(output, "^ssh: Could not resolve hostname"))
        return unreachable(0);
    if (const auto failed = find(output, R"(^ssh: connect to host \S+ port \d+: (.*))"); failed.hasMatch())
        return unreachable(failed.captured(1).contains("refused")     ? ECONNREFUSED
                           : failed.captured(1).contains("timed out") ? ETIMEDOUT
                                                                      : ENETUNREACH);
    return std::nullopt;
}

std::optional<Error> refusal(const QString &output, const SshEndpoint &endpoint, QList<Message> notes)
{
    const QRegularExpressionMatch denied = findRefusal(output);
    if (has(output, "^Received disconnect .*Too many authentication failures"))
        notes << Tr::tr("It allows only a few tries. Name the right key with IdentityFile in ~/.ssh/config.");
    else if (!denied.hasMatch())
        return std::nullopt;
    if (denied.captured(1).contains("gssapi") && !denied.captured(1).contains("publickey") && notes.isEmpty())
        return makeError(
            ErrorCode::Denied,
            Tr::tr(
                "Cannot sign in to %1, which takes Kerberos. Get a ticket with kinit, and set GSSAPIAuthentication in ~/.ssh/config.")
                .arg(endpoint.account()));
    return signInError(endpoint.account(), notes);
}

} // namespace

std::optional<Error> explainOpenSshFailure(const QString &output, const SshEndpoint &endpoint,
                                           QList<Message> notes)
{
    if (std::optional<Error> error = hostKeyProblem(output, endpoint))
        return error;
    std::optional<Error> error = refusal(output, endpoint, std::move(notes));
    error = error ? error : networkProblem(output, endpoint);
    if (!error && has(output, "^Unable to negotiate with"))
        error = noCommonAlgorithmError(endpoint, {});
    if (!error && has(output, "^(unix_listener: |ControlPath too long|command-line.*: )"))
        error =
            makeError(ErrorCode::BadInput,
                      Tr::tr("ssh cannot use its settings for %1. Correct what it reports in ~/.ssh/config.")
                          .arg(endpoint.label()));
    if (error)
        error->detail = worthShowing(output).toStdString();
    return error;
}

bool wantsPrompts(const QString &output)
{
    const QString methods = findRefusal(output).captured(1);
    return methods.contains("password") || methods.contains("keyboard-interactive");
}

QString worthShowing(const QString &output)
{
    // The first is untrue, since the file is /dev/null.
    static const QRegularExpression chatter(
        R"(^(Warning: Permanently added .*|Permission denied, please try again\.)$)",
        QRegularExpression::MultilineOption);
    return toQt(lastLines(QString(output).remove(chatter).toStdString(), 8)).trimmed();
}

} // namespace sortie::link
