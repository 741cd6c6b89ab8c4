#pragma once

#include "agent/advice/sampler.h"
#include "metrics/batch.h"
#include "protocol/messages.h"

namespace sortie::agent {

/// Samples how hard the machine and a job's GPUs are working.
class Telemetry {
public:
    static constexpr int intervalSeconds = GpuReporter::intervalSeconds;

    Telemetry(std::string diskPath, const protocol::JobRequest &request);

    void watchGpus(const std::vector<protocol::Gpu> &gpus, const Variables &variables);

    /// The points' step is `elapsed`, in seconds.
    metrics::Batch sample(double elapsed);
    /// The use of the busiest GPU at the last sample, in percent; nothing where that is not known.
    [[nodiscard]] std::optional<double> gpuUse() const { return m_gpuUse; }
    /// The job's own part in that sample.
    Sample sampleJob(bool isTraining) { return m_sampler.sample(std::exchange(m_readings, {}), isTraining); }

private:
    std::optional<double> cpuPercent();
    std::map<int, protocol::Gpu> newGpuReadings();

    std::string m_diskPath;
    double m_busyTicks = 0;
    double m_allTicks = 0;
    std::vector<int> m_gpuIndexes;
    GpuReporter m_reporter;
    std::map<int, protocol::Gpu> m_readings;
    Sampler m_sampler;
    std::optional<double> m_gpuUse;
};

} // namespace sortie::agent
