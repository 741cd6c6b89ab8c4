#pragma once

#include "platform/fd.h"

#include <atomic>
#include <functional>
#include <thread>
#include <vector>

namespace sortie::agent {

/// Carries connections to the port that a service listens on just now. Each has a thread.
class Gateway {
public:
    /// Says whether a new connection may go on. It may block.
    using Guard = std::function<bool(const Fd &)>;

    Gateway() = default;
    Gateway(const Gateway &) = delete;
    ~Gateway();

    /// Takes connections from the socket, which must stay open until retire().
    void accept(int listener, Guard guard = {});
    /// While it is 0, a new connection waits a little for the service, and is then answered with 503.
    void routeTo(int port) { m_port = port; }
    /// Takes no more connections, and lets those that it has come to an end.
    void retire();
    [[nodiscard]] bool isIdle() const { return *m_connections == 0; }

private:
    void acceptUntil(const std::stop_token &stop, int listener, const Guard &guard);
    void carry(const Fd &client);

    std::atomic<int> m_port = 0;
    /// Shared, since a thread's last act is to count itself out.
    std::shared_ptr<std::atomic<int>> m_connections = std::make_shared<std::atomic<int>>(0);
    std::stop_source m_retiring;
    std::stop_source m_ending;
    std::vector<std::jthread> m_acceptors;
};

} // namespace sortie::agent
