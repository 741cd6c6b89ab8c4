#include "jobs/portforward.h"

#include "link/remotestream.h"

#include <future>
#include <list>
#include <netinet/in.h>

namespace sortie::jobs {

Result<PortForward> PortForward::listen(const QString &target, int remotePort)
{
    PortForward forward;
    forward.m_target = target;
    forward.m_remotePort = remotePort;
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
    // Where the machine is this computer, the same number would be forwarded to itself.
    const bool bound = (target != localTarget && bindTo(remotePort)) || bindTo(0);
    if (!bound || ::listen(socket, SOMAXCONN) != 0 || ::getsockname(socket, generic, &size) != 0)
        return systemError("listen for connections");
    forward.m_localPort = ntohs(address.sin_port);
    return forward;
}

Result<void> PortForward::carry(Context &context, const Fd &connection, const std::stop_token &stop) const
{
    const std::stop_callback interrupt(stop, [&connection] { ::shutdown(connection.get(), SHUT_RDWR); });
    SORTIE_LET(agent, context.connect(m_target, Asking::Never, stop));
    SORTIE_LET(stream, link::RemoteStream::open(agent, protocol::OpenPort{m_remotePort}, stop));
    // A browser that hangs up early is no problem.
    bestEffort(stream->bridge(connection.get(), connection.get(), connection.get(), stop));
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
        Fd connection(::accept4(m_listener->get(), nullptr, nullptr, SOCK_CLOEXEC));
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
