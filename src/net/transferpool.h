#pragma once

#include "net/storageclient.h"
#include "platform/fd.h"

#include <atomic>

namespace sortie::net {

struct TransferSettings {
    protocol::StorageAccess access;
    /// The job's credentials, in which a web address that names secrets leads to the same with their values.
    std::map<std::string, std::string> addresses;
    std::stop_token stop;
    /// How long a transfer that gets no further is tried again.
    double timeoutSeconds = 2;
    /// These two are called from several threads.
    std::function<void(std::int64_t bytes)> onProgress = [](std::int64_t) {};
    std::function<void(const Error &)> onRetry = [](const Error &) {};
};

/// The client's access or, where that has no key, what the machine's own `variables` give.
protocol::StorageAccess accessOnMachine(protocol::StorageAccess given,
                                        const std::map<std::string, std::string> &variables);

/// Waits a little longer after each failure.
class Backoff {
public:
    explicit Backoff(const TransferSettings &settings) : m_settings(settings) {}

    /// Returns false, at once, where trying again cannot help or has gone on for too long.
    bool waitAfter(const Error &error);
    /// The transfer got further, so earlier failures count no more.
    void reset() { m_failures = 0; }

private:
    const TransferSettings &m_settings;
    int m_failures = 0;
    std::chrono::steady_clock::time_point m_firstFailure;
};

template <typename Attempt>
auto withRetries(const TransferSettings &settings, const Attempt &attempt)
{
    for (Backoff backoff(settings);;) {
        if (auto result = attempt(); result || !backoff.waitAfter(result.error()))
            return result;
    }
}

/// Several connections that work side by side, since one alone fills no fast line.
class TransferPool {
public:
    /// Files up to this size travel whole, beside each other. Larger ones travel in pieces, one file at a
    /// time.
    static constexpr std::uint64_t largestWhole = 32 * mebibyte;

    explicit TransferPool(TransferSettings settings) : m_settings(std::move(settings)) {}

    [[nodiscard]] const TransferSettings &settings() const { return m_settings; }
    /// For calls between runs.
    StorageClient &client(std::size_t index = 0);

    /// Calls the task for each index below `count`, on several threads. After a failure, no more are begun.
    Result<void> run(std::size_t count,
                     const std::function<Result<void>(StorageClient &, std::size_t)> &task);

    /// A store takes at most 10,000 parts.
    static std::uint64_t pieceSize(std::uint64_t fileSize);

private:
    TransferSettings m_settings;
    std::array<std::optional<StorageClient>, 8> m_clients;
};

inline Error stopped()
{
    return {ErrorCode::Cancelled, "Cancelled."};
}

} // namespace sortie::net
