#include "link/ssh/sshpipe.h"

#include "link/ssh/channelpipe.h"
#include "link/ssh/hostkeys.h"
#include "link/ssh/signin.h"
#include "support/text.h"

namespace sortie::link {

namespace {

using Session = std::unique_ptr<SshSession>;
using Route = QList<SshEndpoint>;

class Connector {
public:
    Connector(SshDelegate &delegate, std::stop_token stop) : m_delegate(delegate), m_stop(std::move(stop)) {}

    Result<Session> connect(const Route &route, const QString &pinned)
    {
        const SshEndpoint &endpoint = route.last();
        SORTIE_LET(session, verifiedSession(route, pinned));
        const std::stop_callback interrupt(m_stop,
                                           [&transport = session->transport()] { transport.close(); });
        SORTIE_TRY(signIn(*session, endpoint, m_delegate));
        return std::move(session);
    }

private:
    Result<Session> verifiedSession(const Route &route, const QString &pinned)
    {
        const QString server = route.last().serverName();
        const KnownKeys known = readKnownKeys(route.last());
        SORTIE_LET(trusted, pinned.isEmpty() ? m_delegate.trustedFingerprint(server) : pinned);
        SORTIE_LET(session, handshake(route, known.keyTypes()));
        const Result<void> checked = checkHostKey(presentedKey(*session, server), known, trusted, m_delegate);
        if (checked)
            return std::move(session);
        if (trusted.isEmpty() || known.revoked.contains(trusted))
            return checked.error();
        for (const char *types : hostKeyKinds) {
            Result<Session> other = handshake(route, types);
            if (other && presentedKey(**other, server).fingerprint == trusted)
                return other;
        }
        return checked.error();
    }

    Result<Session> handshake(const Route &route, const QString &keyTypes)
    {
        const SshEndpoint &endpoint = route.last();
        SORTIE_LET(transport, openTransport(route));
        auto session = std::make_unique<SshSession>(std::move(transport));
        const std::stop_callback interrupt(m_stop,
                                           [&transport = session->transport()] { transport.close(); });
        SORTIE_TRY(session->handshake(endpoint, keyTypes));
        return session;
    }

    Result<std::unique_ptr<Pipe>> openTransport(const Route &route)
    {
        const SshEndpoint &endpoint = route.last();
        if (route.size() > 1)
            return tunnelTo(endpoint, route.first(route.size() - 1));
        if (!endpoint.proxyCommand.isEmpty())
            return openProcessPipe({"sh", "-c", endpoint.proxyCommand.toStdString()});
        return openTcpPipe(endpoint.host.toStdString(), endpoint.port, m_stop);
    }

    /// libssh 0.10 would run `ssh -W` for a jump, which could ask for neither consent nor a password in the
    /// window.
    Result<std::unique_ptr<Pipe>> tunnelTo(const SshEndpoint &endpoint, const Route &jumps)
    {
        SORTIE_LET(session, connect(jumps, {}));
        ssh_channel channel = ssh_channel_new(session->get());
        if (!channel || ssh_channel_open_forward(channel, qUtf8Printable(endpoint.host), endpoint.port,
                                                 "127.0.0.1", 0) != SSH_OK)
            return makeError(
                ErrorCode::Unreachable,
                Tr::tr(
                    "Cannot reach %1 from the jump host %2. Check the address as that host sees it, and that it allows forwarding.")
                    .arg(endpoint.label(), jumps.last().label()),
                session->lastError());
        return makeChannelPipe(std::move(session), channel);
    }

    SshDelegate &m_delegate;
    std::stop_token m_stop;
};

} // namespace

Result<std::unique_ptr<Pipe>> openSshPipe(const SshEndpoint &endpoint, const QString &pinnedFingerprint,
                                          const std::string &command, SshDelegate &delegate,
                                          const std::stop_token &stop)
{
    SORTIE_LET(route, routeTo(endpoint));
    return openSshPipe(route, pinnedFingerprint, command, delegate, stop);
}

Result<std::unique_ptr<Pipe>> openSshPipe(const QList<SshEndpoint> &route, const QString &pinnedFingerprint,
                                          const std::string &command, SshDelegate &delegate,
                                          const std::stop_token &stop)
{
    Result<Session> connected = Connector(delegate, stop).connect(route, pinnedFingerprint);
    if (!connected)
        return stop.stop_requested() ? cancelledError() : connected.error();
    Session session = std::move(*connected);
    ssh_channel channel = ssh_channel_new(session->get());
    if (!channel || ssh_channel_open_session(channel) != SSH_OK ||
        ssh_channel_request_exec(channel, command.c_str()) != SSH_OK)
        return makeError(
            ErrorCode::Denied,
            Tr::tr("%1 let you in, but would not run a command. Sortie needs an account with a shell.")
                .arg(route.last().label()),
            session->lastError());
    return makeChannelPipe(std::move(session), channel);
}

} // namespace sortie::link
