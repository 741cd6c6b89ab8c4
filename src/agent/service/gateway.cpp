#include "agent/service/gateway.h"

#include "agent/machine/sockets.h"
#include "agent/service/relay.h"
#include "base/units.h"
#include "base/wait.h"
#include "platform/socket.h"

#include <sys/socket.h>
#include <system_error>

namespace sortie::agent {

using namespace std::chrono_literals;

/// Two descriptors each, within the usual limit of 1,024. Further ones wait in the socket's queue.
static constexpr int mostConnections = 400;
static constexpr double secondsToWaitForRestart = 10;

Gateway::~Gateway()
{
    retire();
    m_ending.request_stop();
    while (!isIdle())
        std::this_thread::sleep_for(10ms);
}

void Gateway::accept(int listener, Guard guard)
{
    m_acceptors.emplace_back([this, listener, guard = std::move(guard)](const std::stop_token &stop) {
        acceptUntil(stop, listener, guard);
    });
}

void Gateway::retire()
{
    m_acceptors.clear();
    m_retiring.request_stop();
}

void Gateway::acceptUntil(const std::stop_token &stop, int listener, const Guard &guard)
{
    while (!stop.stop_requested() && waitUntilReadable(listener, stop)) {
        Fd client(*m_connections < mostConnections ? ::accept4(listener, nullptr, nullptr, SOCK_CLOEXEC)
                                                   : -1);
        if (!client) {
            sleepFor(5ms, stop);
            continue;
        }
        ++*m_connections;
        try {
            std::thread([this, guard, count = m_connections, client = std::move(client)] {
                if (!guard || guard(client))
                    carry(client);
                --*count;
            }).detach();
        } catch (const std::system_error &) { // Out of threads: this client is dropped, and the others go on.
            --*m_connections;
        }
    }
}

void Gateway::carry(const Fd &client)
{
    sendWithoutDelay(client);
    const int on = 1;
    ::setsockopt(client.get(), SOL_SOCKET, SO_KEEPALIVE, &on, sizeof on);
    const double until = unixTime() + secondsToWaitForRestart;
    do {
        const int port = m_port;
        if (const Result<Fd> service = port != 0 ? connectLoopback(port) : Error{})
            return relay(client, *service, m_retiring.get_token(), m_ending.get_token());
    } while (unixTime() < until && sleepFor(50ms, m_ending.get_token()));
    refuse(client);
}

} // namespace sortie::agent
