#include "link/ssh/sshpipe.h"

#include "link/ssh/channelpipe.h"
#include "link/ssh/hostkeys.h"
#include "link/ssh/signin.h"
#include "support/paths.h"
#include "support/text.h"

namespace sortie::link {

namespace {

using Session = std::unique_ptr<SshSession>;

Error changedKey(const HostKey &key, const QString &expected, const Message &remedy)
{
    return makeError(ErrorCode::HostKeyChanged,
                     Tr::tr("The host key of %1 has changed, so Sortie refused to connect: someone may be "
                            "impersonating it. If you know that the machine was reinstalled, %2")
                         .arg(key.server, remedy),
                     Tr::tr("Expected %1\nFound    %2").arg(expected, key.fingerprint));
}

class Connector {
public:
    Connector(SshDelegate &delegate, std::stop_token stop) : m_delegate(delegate), m_stop(std::move(stop)) {}

    Result<Session> connect(const SshEndpoint &endpoint, const QString &pinned)
    {
        SORTIE_LET(session, verifiedSession(endpoint, pinned));
        const std::stop_callback interrupt(m_stop,
                                           [&transport = session->transport()] { transport.close(); });
        SORTIE_TRY(signIn(*session, endpoint, m_delegate));
        return std::move(session);
    }

private:
    Result<Session> verifiedSession(const SshEndpoint &endpoint, const QString &pinned)
    {
        const QString server = endpoint.serverName();
        const KnownKeys known = readKnownKeys(endpoint);
        SORTIE_LET(trusted, pinned.isEmpty() ? m_delegate.trustedFingerprint(server) : pinned);
        SORTIE_LET(session, handshake(endpoint, known.keyTypes()));
        const HostKey key = presentedKey(*session, server);
        if (key.fingerprint.isEmpty() || known.revoked.contains(key.fingerprint))
            return makeError(
                ErrorCode::HostKeyChanged,
                Tr::tr("The host key of %1 is revoked in known_hosts. Ask its administrator for the new one.")
                    .arg(server));
        if (key.fingerprint == trusted)
            return std::move(session);
        if (!trusted.isEmpty())
            return sessionWithOtherKey(endpoint, key, trusted);
        if (std::ranges::count(known.accepted, key.fingerprint, &HostKey::fingerprint) > 0)
            return std::move(session);
        if (!known.accepted.isEmpty())
            return changedKey(
                key, known.accepted.first().fingerprint,
                Tr::tr("run: ssh-keygen -f %1 -R '%2'").arg(paths::abbreviated(known.file), known.name));
        SORTIE_TRY(m_delegate.trust(key));
        return std::move(session);
    }

    /// A server has a key of each kind, and the user may hold the fingerprint of any of them.
    Result<Session> sessionWithOtherKey(const SshEndpoint &endpoint, const HostKey &first,
                                        const QString &trusted)
    {
        for (const char *types :
             {"ssh-ed25519", "ecdsa-sha2-nistp256,ecdsa-sha2-nistp384,ecdsa-sha2-nistp521",
              "rsa-sha2-512,rsa-sha2-256"}) {
            Result<Session> session = handshake(endpoint, types);
            if (session && presentedKey(**session, first.server).fingerprint == trusted)
                return session;
        }
        return changedKey(first, trusted, Tr::tr("remove the host from Sortie and add it again."));
    }

    Result<Session> handshake(const SshEndpoint &endpoint, const QString &keyTypes)
    {
        SORTIE_LET(transport, openTransport(endpoint));
        auto session = std::make_unique<SshSession>(std::move(transport));
        const std::stop_callback interrupt(m_stop,
                                           [&transport = session->transport()] { transport.close(); });
        SORTIE_TRY(session->handshake(endpoint, keyTypes));
        return session;
    }

    Result<std::unique_ptr<Pipe>> openTransport(const SshEndpoint &endpoint)
    {
        if (!endpoint.jumps.isEmpty())
            return tunnelTo(endpoint);
        if (!endpoint.proxyCommand.isEmpty())
            return openProcessPipe({"sh", "-c", endpoint.proxyCommand.toStdString()});
        return openTcpPipe(endpoint.host.toStdString(), endpoint.port, m_stop);
    }

    /// libssh 0.10 would run `ssh -W` for a jump, which could ask for neither consent nor a password in the
    /// window.
    Result<std::unique_ptr<Pipe>> tunnelTo(const SshEndpoint &endpoint)
    {
        if (++m_jumpCount > 32)
            return makeError(
                ErrorCode::BadInput,
                Tr::tr("The ProxyJump settings for %1 go round in a circle. Correct ~/.ssh/config.")
                    .arg(endpoint.label()));
        SORTIE_LET(address, SshAddress::parse(endpoint.jumps.last()));
        SORTIE_LET(jump, resolveEndpoint(address));
        if (endpoint.jumps.size() > 1)
            jump.jumps = endpoint.jumps.first(endpoint.jumps.size() - 1);
        jump.identityFiles += endpoint.identityFiles;
        jump.identityFiles.removeDuplicates();

        SORTIE_LET(session, connect(jump, {}));
        ssh_channel channel = ssh_channel_new(session->get());
        if (!channel || ssh_channel_open_forward(channel, qUtf8Printable(endpoint.host), endpoint.port,
                                                 "127.0.0.1", 0) != SSH_OK)
            return makeError(
                ErrorCode::Unreachable,
                Tr::tr(
                    "Cannot reach %1 from the jump host %2. Check the address as that host sees it, and that it allows forwarding.")
                    .arg(endpoint.label(), jump.label()),
                session->lastError());
        return makeChannelPipe(std::move(session), channel);
    }

    SshDelegate &m_delegate;
    std::stop_token m_stop;
    int m_jumpCount = 0;
};

} // namespace

Result<std::unique_ptr<Pipe>> openSshPipe(const SshEndpoint &endpoint, const QString &pinnedFingerprint,
                                          const std::string &command, SshDelegate &delegate,
                                          const std::stop_token &stop)
{
    Result<Session> connected = Connector(delegate, stop).connect(endpoint, pinnedFingerprint);
    if (!connected)
        return stop.stop_requested() ? cancelledError() : connected.error();
    Session session = std::move(*connected);
    ssh_channel channel = ssh_channel_new(session->get());
    if (!channel || ssh_channel_open_session(channel) != SSH_OK ||
        ssh_channel_request_exec(channel, command.c_str()) != SSH_OK)
        return makeError(
            ErrorCode::Denied,
            Tr::tr("%1 let you in, but would not run a command. Sortie needs an account with a shell.")
                .arg(endpoint.label()),
            session->lastError());
    return makeChannelPipe(std::move(session), channel);
}

} // namespace sortie::link
