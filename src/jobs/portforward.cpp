#include "jobs/portforward.h"

#include "base/log.h"
#include "link/remotestream.h"
#include "platform/socket.h"

#include <future>
#include <list>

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
    Result<ListeningSocket> listening = listenTcp("127.0.0.1", localPort);
    if (!listening)
        listening = listenTcp("127.0.0.1", 0);
    SORTIE_TRY(listening);
    setNonBlocking(listening->socket.get());
    PortForward forward;
    forward.m_open = std::move(open);
    forward.m_listener = std::make_shared<Fd>(std::move(listening->socket));
    forward.m_localPort = listening->port;
    return forward;
}

Result<void> PortForward::carry(Context &context, const Fd &connection, const std::stop_token &stop) const
{
    const std::stop_callback interrupt(stop, [&connection] { shutDown(connection); });
    SORTIE_LET(stream, m_open(context, stop));
    sendWithoutDelay(connection); // An answer's head and body come apart.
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
