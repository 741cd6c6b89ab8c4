#include "farlink.h"

#include "platform/socket.h"
#include "platform/tcp.h"

#include <QtGlobal>

#include <condition_variable>
#include <deque>
#include <mutex>
#include <poll.h>
#include <sys/socket.h>

namespace sortie::test {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

struct FarLink::Connection {
    void cut() const
    {
        shutDown(client);
        shutDown(server);
    }

    Fd client;
    Fd server;
    Clock::time_point openAt;
    std::atomic<std::int64_t> carried = 0;
    std::atomic<bool> isBroken = false;
    std::jthread up;
    std::jthread down;
};

namespace {

/// Bytes on their way, which a thread delivers when they are due. An empty piece is the end of the stream.
class DelayLine {
public:
    explicit DelayLine(const Fd &to) : m_thread([this, &to] { deliver(to); }) {}

    void add(Clock::time_point due, std::string bytes)
    {
        const std::scoped_lock lock(m_mutex);
        m_pieces.emplace_back(due, std::move(bytes));
        m_added.notify_one();
    }

private:
    void deliver(const Fd &to)
    {
        for (;;) {
            std::unique_lock lock(m_mutex);
            m_added.wait(lock, [this] { return !m_pieces.empty(); });
            const auto [due, bytes] = std::move(m_pieces.front());
            m_pieces.pop_front();
            lock.unlock();
            std::this_thread::sleep_until(due);
            if (bytes.empty())
                return shutDownWriting(to.get());
            ::send(to.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
        }
    }

    std::mutex m_mutex;
    std::condition_variable m_added;
    std::deque<std::pair<Clock::time_point, std::string>> m_pieces;
    std::jthread m_thread;
};

} // namespace

FarLink::FarLink(int port, int serverPort, Way way) : m_serverPort(serverPort), m_way(way)
{
    Result<ListeningSocket> listening = listenTcp("127.0.0.1", port);
    if (!listening)
        qFatal("The relay cannot listen on port %d", port);
    m_listener = std::move(listening->socket);
    m_acceptor = std::thread(&FarLink::accept, this);
}

FarLink::~FarLink()
{
    m_isEnding = true;
    m_acceptor.join();
    for (const Connection &connection : m_connections)
        connection.cut();
}

void FarLink::breakAfter(std::int64_t bytes, Fault fault)
{
    m_limit = bytes;
    m_fault = fault;
    m_carried = 0;
    m_faults = 0;
    m_refusals = 0;
}

void FarLink::mend()
{
    m_fault = Fault::None;
    m_carried = 0;
    m_isDown = false;
}

void FarLink::accept()
{
    for (pollfd waiting{m_listener.get(), POLLIN, 0}; !m_isEnding;) {
        Fd client = ::poll(&waiting, 1, 50) > 0 ? acceptConnection(m_listener) : Fd();
        if (!client)
            continue;
        Result<Fd> server = m_isDown ? Error{} : connectTcp("127.0.0.1", m_serverPort, {});
        if (!server) {
            ++m_refusals;
            continue;
        }
        sendWithoutDelay(client);
        Connection &connection = m_connections.emplace_back();
        connection.client = std::move(client);
        connection.server = std::move(*server);
        connection.openAt = Clock::now() + m_way.roundTrip; // TCP's handshake.
        connection.up = std::jthread([&] { carry(connection, connection.client, connection.server); });
        connection.down = std::jthread([&] { carry(connection, connection.server, connection.client); });
    }
}

void FarLink::carry(Connection &connection, const Fd &from, const Fd &to)
{
    DelayLine line(to);
    Clock::time_point sent = connection.openAt;
    for (std::string bytes;;) {
        bytes.resize(32 << 10);
        bytes.resize(std::max<ssize_t>(0, ::recv(from.get(), bytes.data(), bytes.size(), 0)));
        count(connection, std::ssize(bytes));
        while (connection.isBroken && !m_isEnding)
            std::this_thread::sleep_for(50ms);
        const std::chrono::duration<double> sending(double(bytes.size()) / m_way.bytesPerSecond);
        sent = std::max(sent, Clock::now()) + std::chrono::duration_cast<Clock::duration>(sending);
        line.add(sent + m_way.roundTrip / 2, bytes);
        if (bytes.empty())
            return;
        std::this_thread::sleep_until(sent - 20ms); // A sender cannot get far ahead of the wire.
    }
}

void FarLink::count(Connection &connection, std::int64_t bytes)
{
    m_carried += bytes;
    const Fault fault = m_fault;
    if (fault == Fault::None || (connection.carried += bytes) < m_limit || connection.isBroken.exchange(true))
        return;
    if (fault != Fault::Cut)
        m_fault = Fault::None;
    m_isDown = fault == Fault::Outage;
    if (fault != Fault::Silence)
        connection.cut();
    ++m_faults;
}

} // namespace sortie::test
