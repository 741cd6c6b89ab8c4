#include "jobs/portforward.h"

#include "base/log.h"
#include "base/phrase.h"
#include "link/remotestream.h"
#include "platform/socket.h"

#include <future>
#include <list>
#include <netinet/in.h>
#include <netinet/tcp.h>

namespace sortie::jobs {

Result<PortForward> PortForward::listen(const TargetId &target, int remotePort)
{
    // Where the machine is this computer, the same number would be forwarded to itself.
    return listen(target.name == localTarget ? 0 : remotePort,
                  [target, remotePort](Context &context, const std::stop_token &stop)
                      -> Result<std::shared_ptr<link::RemoteStream>> {
                      SORTIE_LET(agent, context.connect(target, Asking::Never, stop));
                      return link::RemoteStream::open(agent, protocol::OpenPort{remotePort}, stop);
                  });
}

Result<PortForward> PortForward::listen(int localPort, Opener open)
{
    PortForward forward;
    forward.m_open = std::move(open);
    forward.m_listener =
        std::make_shared<Fd>(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
    const int socket = forward.m_listener->get();
    sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
    auto *generic = reinterpret_cast<sockaddr *>(&address);
    socklen_t size = sizeof address;
    const auto bindTo = [&](int port) {
        address.sin_port = htons(std::uint16_t(port));
        return ::bind(socket, generic, size) == 0;
    };
    const int on = 1; // So that a forward which is opened again gets the same number.
    ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    const bool bound = bindTo(localPort) || bindTo(0);
    if (!bound || ::listen(socket, SOMAXCONN) != 0 || ::getsockname(socket, generic, &size) != 0)
        return systemError(phrase("listen for connections"));
    forward.m_localPort = ntohs(address.sin_port);
    return forward;
}

Result<void> PortForward::carry(Context &context, const Fd &connection, const std::stop_token &stop) const
{
    const std::stop_callback interrupt(stop, [&connection] { ::shutdown(connection.get(), SHUT_RDWR); });
    SORTIE_LET(stream, m_open(context, stop));
    const int on =
        1; // An answer's head and body come apart, and the body must not wait for an acknowledgement.
    ::setsockopt(connection.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    // A browser that hangs up early is no problem.
    debugIfFailed(stream->bridge(connection.get(), connection.get(), connection.get(), stop));
    return {};
}

void PortForward::serve(Context &context, const std::stop_token &stop,
                        const std::function<void(const Error &)> &onProblem) const
{
    constexpr std::size_t mostConnections = 128;
    std::list<std::future<void>> connections;
    while (waitUntilReadable(m_listener->get(), stop)) {
        connections.remove_if([](const std::future<void> &done) {
            return done.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
        });
        Fd connection = acceptConnection(*m_listener);
        if (!connection || connections.size() >= mostConnections)
            continue;
        connections.push_back(std::async(std::launch::async, [&, accepted = std::move(connection)]() mutable {
            const Fd owned = std::move(accepted); // The future would keep it open until the next connection.
            if (const Result<void> carried = carry(context, owned, stop); !carried && !stop.stop_requested())
                onProblem(carried.error());
        }));
    }
}

} // namespace sortie::jobs
