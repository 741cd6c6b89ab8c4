#pragma once

#include "link/sync/transfer.h"

#include <chrono>
#include <optional>
#include <set>

namespace sortie::jobs {

/// How long a transfer that gets no further is tried again.
std::chrono::seconds transferPatience();

Message waitingForConnection();

/// Decides whether a transfer is tried again after a failure.
class Outages {
public:
    /// Without `wasConnected`, a machine that cannot be reached at all is not waited for: it may be off.
    Outages(const link::Transfer &transfer, bool wasConnected);
    Outages(const Outages &) = delete;

    /// For the attempts. It notes how far they get.
    [[nodiscard]] const link::Transfer &transfer() const { return m_noting; }
    /// Returns once it is time for the next attempt, or with the error that ends the transfer.
    Result<void> waitAfter(const Error &error);

private:
    using Position = std::pair<std::uint64_t, std::uint64_t>;

    link::Transfer m_noting;
    bool m_wasConnected;
    std::optional<Position> m_position;
    std::set<Position> m_stops; ///< Where attempts have ended. One that ends anywhere else got further.
    int m_failures = 0;
    std::chrono::steady_clock::time_point m_firstFailure;
};

/// Calls `attempt` with a Transfer, and again after each lost connection. It must go on where it stopped.
template <typename Attempt>
auto throughOutages(const link::Transfer &transfer, const Attempt &attempt, bool wasConnected = false)
    -> decltype(attempt(transfer))
{
    for (Outages outages(transfer, wasConnected);;) {
        auto result = attempt(outages.transfer());
        if (result)
            return result;
        SORTIE_TRY(outages.waitAfter(result.error()));
    }
}

} // namespace sortie::jobs
