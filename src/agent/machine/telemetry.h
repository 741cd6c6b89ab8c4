#pragma once

#include "base/process.h"
#include "metrics/batch.h"
#include "protocol/messages.h"

namespace sortie::agent {

/// Samples how hard the machine and a job's GPUs are working.
class Telemetry {
public:
    static constexpr int intervalSeconds = 2;

    explicit Telemetry(std::string diskPath);

    /// Starts one nvidia-smi that reports until it is killed with the job's other processes.
    void watchGpus(const std::vector<protocol::Gpu> &gpus, const Variables &variables);

    /// The points' step is `elapsed`, in seconds.
    metrics::Batch sample(double elapsed);
    /// The use of the busiest GPU at the last sample, in percent; nothing where that is not known.
    [[nodiscard]] std::optional<double> gpuUse() const { return m_gpuUse; }

private:
    std::optional<double> cpuPercent();
    std::map<int, protocol::Gpu> newGpuReadings();

    std::string m_diskPath;
    double m_busyTicks = 0;
    double m_allTicks = 0;
    std::vector<int> m_gpuIndexes;
    Fd m_reports;
    std::string m_unread;
    std::optional<double> m_gpuUse;
};

} // namespace sortie::agent
