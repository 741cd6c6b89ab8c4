#include "link/ssh/client.h"

#include "base/textutil.h"
#include "link/ssh/needs.h"
#include "link/ssh/opensshpipe.h"
#include "link/ssh/signin.h"
#include "link/ssh/sshpipe.h"
#include "platform/files.h"
#include "support/logging.h"
#include "support/paths.h"
#include "support/text.h"

namespace sortie::link {

namespace {

/// Notes whether a sign-in got as far as a password, a passphrase or a code.
class WatchedDelegate : public SshDelegate {
public:
    explicit WatchedDelegate(SshDelegate &delegate) : m_delegate(delegate) {}

    Result<QString> trustedFingerprint(const QString &server) override
    {
        return m_delegate.trustedFingerprint(server);
    }
    Result<void> trust(const HostKey &key) override { return m_delegate.trust(key); }
    Result<QString> secret(const SecretPrompt &prompt) override
    {
        m_wasAsked = true;
        return m_delegate.secret(prompt);
    }
    void secretWorked(const QString &key) override { m_delegate.secretWorked(key); }

    [[nodiscard]] bool wasAsked() const { return m_wasAsked; }

private:
    SshDelegate &m_delegate;
    bool m_wasAsked = false;
};

/// It exists once ssh got in where libssh did not, so that later commands add no failure to the server's
/// count.
std::string refusalFile(const SshEndpoint &endpoint)
{
    return paths::cache().toStdString() + "/openssh-hosts/" +
           digestOf((endpoint.user + '@' + endpoint.serverName()).toStdString()).hex();
}

SshClient clientFor(const QList<SshEndpoint> &route)
{
    if (!hasUsableOpenSsh(route.last()))
        return {
            false,
            Tr::tr(
                "Certificates, Kerberos and ControlMaster would need OpenSSH 8.5 or later on this computer.")};
    for (auto hop = route.rbegin(); hop != route.rend(); ++hop) {
        if (const Message reason = whyOpenSshIsNeeded(*hop); !reason.empty())
            return {true, reason};
    }
    if (pathExists(refusalFile(route.last())))
        return {true, Tr::tr("The built-in client did not get in.")};
    return {false, Tr::tr("Nothing in your SSH settings needs more.")};
}

} // namespace

Message SshClient::description() const
{
    return (isOpenSsh ? Tr::tr("Sortie connects with your own ssh.")
                      : Tr::tr("Sortie connects with its built-in client.")) +
           ' ' + reason;
}

Result<SshClient> chooseClient(const SshEndpoint &endpoint)
{
    SORTIE_LET(route, routeTo(endpoint));
    return clientFor(route);
}

void forgetClient(const SshEndpoint &endpoint)
{
    removeFile(refusalFile(endpoint));
}

Result<std::unique_ptr<Pipe>> openHostPipe(const SshEndpoint &endpoint, const QString &pinnedFingerprint,
                                           const std::string &script, const SshUser &user,
                                           const std::stop_token &stop)
{
    SORTIE_LET(route, routeTo(endpoint));
    const SshClient client = clientFor(route);
    qCDebug(linkLog, "%s: %s", qUtf8Printable(endpoint.label()), client.description().english().c_str());
    if (client.isOpenSsh)
        return openOpenSshPipe(route, pinnedFingerprint, script, user, stop);

    WatchedDelegate watched(user.delegate);
    Result<std::unique_ptr<Pipe>> pipe =
        openSshPipe(route, pinnedFingerprint, "exec sh -c " + shellQuoted(script), watched, stop);
    // Keys cost nothing to offer again. A password counts towards a locked account, and a code is spent.
    if (pipe || watched.wasAsked() || !hasUsableOpenSsh(endpoint) ||
        (pipe.error().code != ErrorCode::Denied && pipe.error().code != ErrorCode::Unsupported))
        return pipe;
    Result<std::unique_ptr<Pipe>> second = openOpenSshPipe(route, pinnedFingerprint, script, user, stop);
    if (second) {
        const std::string file = refusalFile(endpoint);
        logIfFailed(makeFolders(parentOf(file)));
        logIfFailed(replaceFile(file, {}, 0600, Durability::Cached));
        return second;
    }
    // Where ssh knows no cause either, libssh's error at least names the keys.
    if (second.error().message == signInError(endpoint.account(), {}).message &&
        pipe.error().code == ErrorCode::Denied)
        return pipe;
    return second;
}

} // namespace sortie::link
