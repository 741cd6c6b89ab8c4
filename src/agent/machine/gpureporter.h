#pragma once

#include "platform/process.h"

namespace sortie::agent {

/// One nvidia-smi that repeats a query until it is killed with the job's other processes.
class GpuReporter {
public:
    static constexpr int intervalSeconds = 2;

    GpuReporter() = default;
    GpuReporter(std::vector<std::string> query, const Variables &variables);

    /// The whole lines that have come since the last call. It never waits.
    std::string newLines();

private:
    Fd m_reports;
    std::string m_unread;
};

} // namespace sortie::agent
