#pragma once

#include "base/message.h"

#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace sortie::agent {

/// Asks a service for its health path again and again, on a thread of its own.
class HealthCheck {
public:
    struct HealthStatus {
        int port = 0;            ///< Where it first answered well; 0 until it has.
        double failingSince = 0; ///< 0 if the last answer was good.
        int failures = 0;        ///< In a row.
        Message problem;         ///< "/health answered with status 500".
    };

    /// The service may listen on any of `ports`. With no `path`, taking a connection is enough.
    HealthCheck(std::vector<int> ports, std::string path);

    [[nodiscard]] HealthStatus status() const;

private:
    void repeat(const std::stop_token &stop);

    std::vector<int> m_ports;
    std::string m_path;
    mutable std::mutex m_mutex;
    HealthStatus m_status;
    std::jthread m_thread;
};

} // namespace sortie::agent
