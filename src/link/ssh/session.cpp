#include "link/ssh/session.h"

#include "base/textutil.h"
#include "platform/filestatus.h"
#include "support/text.h"

namespace sortie::link {

static bool isSameFile(int one, int other)
{
    const FileStatus first = fileStatus(one);
    const FileStatus second = fileStatus(other);
    return first && first.device == second.device && first.inode == second.inode;
}

SshSession::SshSession(std::unique_ptr<Pipe> transport)
    : m_transport(std::move(transport)), m_lentSocket(duplicateOf(socket()).release()), m_session(ssh_new())
{
    setNonBlocking(socket());
}

SshSession::~SshSession()
{
    ssh_set_blocking(m_session, 0);
    ssh_disconnect(m_session);
    ssh_free(m_session);
    // libssh closes a socket that it was given after some failures, and not otherwise.
    if (isSameFile(m_lentSocket, socket()))
        Fd(m_lentSocket).close();
}

Result<void> SshSession::handshake(const SshEndpoint &endpoint, const QString &keyTypes)
{
    const auto setText = [this](ssh_options_e option, const QString &value) {
        if (!value.isEmpty())
            ssh_options_set(m_session, option, qUtf8Printable(value));
    };
    const bool no = false;
    const long timeoutSeconds = 60; // Long enough to approve a sign-in on a phone.
    ssh_options_set(m_session, SSH_OPTIONS_PROCESS_CONFIG, &no);
    ssh_options_set(m_session, SSH_OPTIONS_TIMEOUT, &timeoutSeconds);
    ssh_options_set(m_session, SSH_OPTIONS_FD, &m_lentSocket);
    // Required, but unused: the socket is open and the key is checked by us.
    setText(SSH_OPTIONS_HOST, "server");
    setText(SSH_OPTIONS_KNOWNHOSTS, "/dev/null");
    setText(SSH_OPTIONS_USER, endpoint.user);
    setText(SSH_OPTIONS_HOSTKEYS, keyTypes);
    if (endpoint.identityAgent.startsWith('/'))
        setText(SSH_OPTIONS_IDENTITY_AGENT, endpoint.identityAgent);
    // AES-GCM first: processors do it several times as fast as libssh's default.
    const QString ciphers =
        "aes128-gcm@openssh.com,aes256-gcm@openssh.com,chacha20-poly1305@openssh.com,aes256-ctr,aes128-ctr";
    setText(SSH_OPTIONS_CIPHERS_C_S, ciphers);
    setText(SSH_OPTIONS_CIPHERS_S_C, ciphers);

    if (ssh_connect(m_session) == SSH_OK)
        return {};
    if (lastError().contains("no match for method"))
        return noCommonAlgorithmError(endpoint, lastError());
    return makeError(
        ErrorCode::Unreachable,
        Tr::tr("Cannot reach %1: it did not answer as an SSH server. Check the address and the port.")
            .arg(endpoint.label()),
        lastError() + '\n' + toQt(lastLines(m_transport->errorOutput(), 6)));
}

Error noCommonAlgorithmError(const SshEndpoint &endpoint, const QString &detail)
{
    return makeError(
        ErrorCode::Unsupported,
        Tr::tr(
            "%1 and this computer have no SSH algorithm in common. Allow one of the server's for it in ~/.ssh/config.")
            .arg(endpoint.label()),
        detail);
}

QString SshSession::lastError() const
{
    return toQt(plainText(ssh_get_error(m_session)));
}

} // namespace sortie::link
