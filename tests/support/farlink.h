#pragma once

#include "platform/fd.h"

#include <atomic>
#include <chrono>
#include <list>
#include <thread>

namespace sortie::test {

/// A relay on loopback that stands for a long or unreliable way to a server.
class FarLink {
public:
    struct Way {
        std::chrono::milliseconds roundTrip{0};
        double bytesPerSecond = 1e10; ///< In each direction.
    };

    enum class Fault {
        None,
        Cut,     ///< Each connection is closed once it has carried so many bytes.
        Outage,  ///< One is closed, and later ones are refused until mend().
        Silence, ///< One stays open and carries nothing more.
    };

    FarLink(int port, int serverPort, Way way);
    ~FarLink();

    void breakAfter(std::int64_t bytes, Fault fault);
    void mend();

    [[nodiscard]] int faults() const { return m_faults; }
    [[nodiscard]] int refusals() const { return m_refusals; }
    /// In both directions, since breakAfter() or mend().
    [[nodiscard]] std::int64_t carried() const { return m_carried; }

private:
    struct Connection;

    void accept();
    void carry(Connection &connection, const Fd &from, const Fd &to);
    void count(Connection &connection, std::int64_t bytes);

    int m_serverPort;
    Way m_way;
    Fd m_listener;
    std::atomic<Fault> m_fault = Fault::None;
    std::atomic<std::int64_t> m_limit = 0;
    std::atomic<std::int64_t> m_carried = 0;
    std::atomic<bool> m_isDown = false;
    std::atomic<bool> m_isEnding = false;
    std::atomic<int> m_faults = 0;
    std::atomic<int> m_refusals = 0;
    std::list<Connection> m_connections;
    std::thread m_acceptor;
};

} // namespace sortie::test
