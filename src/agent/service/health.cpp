#include "agent/service/health.h"

#include "agent/machine/sockets.h"
#include "base/wait.h"
#include "net/webclient.h"

namespace sortie::agent {

using namespace std::chrono_literals;

namespace {

/// Fails with Unreachable if nothing listens. As on Kubernetes, a status from 200 to 399 is good.
Result<void> check(int port, const std::string &path, const std::stop_token &stop)
{
    static const Error nothing{ErrorCode::Unreachable, "nothing listens on $PORT"};
    if (path.empty())
        return connectLoopback(port) ? Result<void>() : nothing;
    for (const std::string host : {"127.0.0.1", "[::1]"}) {
        net::WebClient web({}, stop);
        const Result<net::WebResponse> response =
            web.send({.method = "GET",
                      .url = "http://" + host + ":" + std::to_string(port) + path,
                      .headers = {{"host", "127.0.0.1:" + std::to_string(port)},
                                  {"user-agent", "sortie-health"},
                                  {"connection", "close"}},
                      .largestBody = 16 * kibibyte,
                      .timeout = 10s});
        if (!response && !web.wasSent())
            continue;
        if (!response)
            return Error{ErrorCode::Failed, path + " gives no HTTP answer"};
        // Hanging up before the end would put a broken pipe into the service's log.
        web.setSilenceTimeout(1s);
        std::ignore = web.readRest();
        if (response->status >= 400)
            return Error{ErrorCode::Failed,
                         path + " answers with status " + std::to_string(response->status)};
        return {};
    }
    return nothing;
}

} // namespace

HealthCheck::HealthCheck(std::vector<int> ports, std::string path)
    : m_ports(std::move(ports)), m_path(std::move(path)),
      m_status{0, unixTime(), 0, "nothing listens on $PORT"},
      m_thread([this](const std::stop_token &stop) { repeat(stop); })
{
}

HealthCheck::HealthStatus HealthCheck::status() const
{
    const std::scoped_lock lock(m_mutex);
    return m_status;
}

void HealthCheck::repeat(const std::stop_token &stop)
{
    for (std::size_t turn = 0;; ++turn) {
        const int port = m_ports[turn % m_ports.size()];
        const Result<void> health = check(port, m_path, stop);
        const bool isListening = health || health.error().code != ErrorCode::Unreachable;
        if (isListening)
            m_ports = {port};
        HealthStatus now = status();
        now = health ? HealthStatus{port}
                     : HealthStatus{now.port, now.failingSince > 0 ? now.failingSince : unixTime(),
                                    now.failures + 1, health.error().message};
        {
            const std::scoped_lock lock(m_mutex);
            m_status = now;
        }
        if (!sleepFor(health ? 5s : isListening || now.port != 0 ? 1s : 50ms, stop))
            return;
    }
}

} // namespace sortie::agent
