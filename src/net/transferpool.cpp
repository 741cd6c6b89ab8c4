#include "net/transferpool.h"

#include "base/wait.h"
#include "net/errors.h"

#include <cmath>
#include <mutex>
#include <random>
#include <thread>

namespace sortie::net {

protocol::StorageAccess accessOnMachine(protocol::StorageAccess given,
                                        const std::map<std::string, std::string> &variables)
{
    if (!given.keyId.empty())
        return given;
    const std::string endpoint = given.endpoint;
    given.overrideWith(variables);
    if (!endpoint.empty())
        given.endpoint = endpoint;
    return given;
}

bool Backoff::waitAfter(const Error &error)
{
    const auto now = std::chrono::steady_clock::now();
    if (m_failures++ == 0)
        m_firstFailure = now;
    const double waited = std::chrono::duration<double>(now - m_firstFailure).count();
    if (!mayPass(error) || waited >= m_settings.timeoutSeconds)
        return false;
    m_settings.onRetry(error);
    // Chance keeps the connections from all coming back at the same moment.
    std::minstd_rand chance(now.time_since_epoch().count());
    const double seconds =
        std::min(std::ldexp(0.05, std::min(m_failures, 8)), m_settings.timeoutSeconds - waited + 0.1);
    return sleepFor(
        std::chrono::milliseconds(int(seconds * std::uniform_int_distribution(500, 1000)(chance))),
        m_settings.stop);
}

StorageClient &TransferPool::client(std::size_t index)
{
    std::optional<StorageClient> &client = m_clients.at(index);
    return client ? *client : client.emplace(m_settings.access, m_settings.stop);
}

Result<void> TransferPool::run(std::size_t count,
                               const std::function<Result<void>(StorageClient &, std::size_t)> &task)
{
    std::atomic<std::size_t> next = 0;
    std::mutex mutex;
    Result<void> outcome;
    const auto work = [&](std::size_t member) {
        for (std::size_t index = next++; index < count && !m_settings.stop.stop_requested(); index = next++) {
            if (const Result<void> result = task(client(member), index); !result) {
                next = count;
                const std::scoped_lock lock(mutex);
                outcome = outcome ? result : outcome;
            }
        }
    };
    std::vector<std::jthread> threads;
    for (std::size_t member = 1; member < std::min(count, m_clients.size()); ++member)
        threads.emplace_back(work, member);
    work(0);
    threads.clear();
    return m_settings.stop.stop_requested() ? stopped() : outcome;
}

std::uint64_t TransferPool::pieceSize(std::uint64_t fileSize)
{
    return std::max(std::clamp(fileSize / (32 * mebibyte), std::uint64_t(8), std::uint64_t(64)) * mebibyte,
                    fileSize / 10'000 + 1);
}

} // namespace sortie::net
