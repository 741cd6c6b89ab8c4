#pragma once

#include "agent/advice/sample.h"
#include "agent/machine/gpureporter.h"

namespace sortie::agent {

/// Reads what a job's own processes do with the CPU, the disk and the job's GPUs.
class Sampler {
public:
    explicit Sampler(const protocol::JobRequest &request);

    /// Until this is called, there is nothing to sample.
    void watchGpus(const std::vector<protocol::Gpu> &gpus, const Variables &variables);
    /// `cards` are the readings that have come since the last call, by index.
    Sample sample(const std::map<int, protocol::Gpu> &cards, bool isTraining);

private:
    struct Watched {
        GpuSample latest;
        double readAt = 0;
        double sliceMib = 0; ///< Set for a part of a card that MIG divides.
    };

    /// Fills in the sample's figures of the CPU and the disk.
    std::set<pid_t> readProcesses(Sample &sample, double seconds);
    std::vector<GpuProcess> readGpuProcesses(double now);
    void readHealth();

    std::string m_containedJob; ///< The job's id, if its processes are a container runtime's children.
    std::vector<Watched> m_gpus;
    GpuReporter m_processReporter;
    GpuReporter m_healthReporter;
    Fd m_kernelLog;
    std::map<std::pair<std::string, pid_t>, std::pair<GpuProcess, double>> m_listed; ///< With when.
    bool m_seesHost = false;
    double m_allowedCores = 0;
    double m_cpuSeconds = 0;
    double m_sampledAt = 0;
};

} // namespace sortie::agent
