#include "agent/service/health.h"

#include "agent/service/sockets.h"
#include "base/textutil.h"
#include "base/units.h"
#include "base/wait.h"

#include <sys/socket.h>

namespace sortie::agent {

using namespace std::chrono_literals;

namespace {

constexpr int answerSeconds = 10;

/// Fails with Unreachable if nothing listens. As on Kubernetes, a status from 200 to 399 is good.
Result<void> check(int port, const std::string &path, const std::stop_token &stop)
{
    const Result<Fd> socket = connectLoopback(port);
    if (!socket)
        return Error{ErrorCode::Unreachable, "nothing listens on $PORT"};
    if (path.empty())
        return {};
    const std::stop_callback interrupt(stop, [&socket] { ::shutdown(socket->get(), SHUT_RDWR); });
    limitWaits(*socket, answerSeconds);
    logIfFailed(writeAll(socket->get(),
                         "GET " + path + " HTTP/1.1\r\nHost: 127.0.0.1:" + std::to_string(port) +
                             "\r\nUser-Agent: sortie-health\r\nConnection: close\r\n\r\n",
                         "a health check"));
    constexpr std::size_t statusEnd = 12;
    std::string answer(16 * kibibyte, '\0');
    if (readFully(socket->get(), answer.data(), statusEnd).valueOr(0) < statusEnd ||
        !answer.starts_with("HTTP/"))
        return Error{ErrorCode::Failed, path + " gives no HTTP answer"};
    const int status = int(leadingNumber(answer.substr(9, 3)).value_or(0));
    // Hanging up before the end would put a broken pipe into the service's log.
    limitWaits(*socket, 1);
    logIfFailed(readFully(socket->get(), answer.data(), answer.size()));
    if (status < 200 || status >= 400)
        return Error{ErrorCode::Failed, path + " answers with status " + std::to_string(status)};
    return {};
}

} // namespace

HealthCheck::HealthCheck(std::vector<int> ports, std::string path)
    : m_ports(std::move(ports)), m_path(std::move(path)),
      m_reading{0, unixTime(), 0, "nothing listens on $PORT"},
      m_thread([this](const std::stop_token &stop) { repeat(stop); })
{
}

HealthCheck::Reading HealthCheck::reading() const
{
    const std::scoped_lock lock(m_mutex);
    return m_reading;
}

void HealthCheck::repeat(const std::stop_token &stop)
{
    for (std::size_t turn = 0;; ++turn) {
        const int port = m_ports[turn % m_ports.size()];
        const Result<void> health = check(port, m_path, stop);
        const bool isListening = health || health.error().code != ErrorCode::Unreachable;
        if (isListening)
            m_ports = {port};
        Reading now = reading();
        now = health ? Reading{port}
                     : Reading{now.port, now.failingSince > 0 ? now.failingSince : unixTime(),
                               now.failures + 1, health.error().message};
        {
            const std::scoped_lock lock(m_mutex);
            m_reading = now;
        }
        if (!sleepFor(health ? 5s : isListening || now.port != 0 ? 1s : 50ms, stop))
            return;
    }
}

} // namespace sortie::agent
