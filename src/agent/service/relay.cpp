#include "agent/service/relay.h"

#include "base/log.h"
#include "base/units.h"

#include <array>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

namespace sortie::agent {

namespace {

constexpr double idleSecondsWhenRetiring = 3;

/// One direction of a connection.
struct Flow {
    int from;
    int to;
    std::string waiting;
    bool isOpen = true;
    /// `to` takes no more, as when a service refuses a large body. Its answer still counts.
    bool isDeaf = false;

    [[nodiscard]] bool isDone() const { return !isOpen && waiting.empty(); }
    [[nodiscard]] pollfd wait() const
    {
        return waiting.empty() ? pollfd{isOpen ? from : -1, POLLIN, 0} : pollfd{to, POLLOUT, 0};
    }

    /// Returns whether new bytes came.
    bool read()
    {
        if (!waiting.empty())
            return false;
        waiting.resize(64 * kibibyte);
        const ssize_t count = ::read(from, waiting.data(), waiting.size());
        isOpen = count > 0 || (count < 0 && (errno == EAGAIN || errno == EINTR));
        waiting.resize(std::max<ssize_t>(0, count));
        return count > 0;
    }

    void write()
    {
        const ssize_t count = waiting.empty() ? 0 : ::send(to, waiting.data(), waiting.size(), MSG_NOSIGNAL);
        isDeaf |= count < 0 && errno != EAGAIN && errno != EINTR;
        waiting.erase(0, isDeaf ? waiting.size() : std::max<ssize_t>(0, count));
        if (isDone())
            ::shutdown(to, SHUT_WR);
    }
};

void askToReconnect(std::string &answer)
{
    const std::size_t lineEnd = answer.find("\r\n");
    if (answer.starts_with("HTTP/1.") && lineEnd != std::string::npos && lineEnd >= 12 && answer[9] != '1')
        answer.insert(lineEnd + 2, "Connection: close\r\n");
}

/// Closing a socket with unread bytes resets it, and the client could lose the answer.
void linger(const Fd &client)
{
    ::shutdown(client.get(), SHUT_WR);
    std::array<char, 16 * kibibyte> ignored{};
    pollfd waiting{client.get(), POLLIN, 0};
    for (const double until = unixTime() + 2; unixTime() < until && ::poll(&waiting, 1, 500) > 0;) {
        if (::read(client.get(), ignored.data(), ignored.size()) <= 0)
            return;
    }
}

} // namespace

void relay(const Fd &client, const Fd &service, const std::stop_token &retiring, const std::stop_token &stop)
{
    setNonBlocking(client.get());
    setNonBlocking(service.get());
    Flow request{client.get(), service.get()};
    Flow answer{service.get(), client.get()};
    bool awaitsAnswer = false;
    double lastTraffic = unixTime();
    while (!answer.isDone() && !answer.isDeaf && !stop.stop_requested()) {
        std::array<pollfd, 2> waiting{request.wait(), answer.wait()};
        if (::poll(waiting.data(), waiting.size(), 250) <= 0) {
            if (retiring.stop_requested() && !awaitsAnswer && answer.waiting.empty() &&
                unixTime() - lastTraffic > idleSecondsWhenRetiring)
                return;
            continue;
        }
        lastTraffic = unixTime();
        if (waiting[0].revents != 0) {
            awaitsAnswer |= request.read();
            request.write();
        }
        if (waiting[1].revents != 0) {
            if (answer.read() && std::exchange(awaitsAnswer, false) && retiring.stop_requested())
                askToReconnect(answer.waiting);
            answer.write();
        }
    }
    if (request.isOpen)
        linger(client);
}

void refuse(const Fd &client)
{
    const std::string body = "{\"error\": \"The service is restarting or overloaded.\"}\n";
    debugIfFailed(
        writeAll(client.get(),
                 "HTTP/1.1 503 Service Unavailable\r\nContent-Type: application/json\r\nRetry-After: 2\r\n"
                 "Connection: close\r\nContent-Length: " +
                     std::to_string(body.size()) + "\r\n\r\n" + body,
                 "an answer"));
    linger(client);
}

} // namespace sortie::agent
