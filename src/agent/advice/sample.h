#pragma once

#include "agent/machine/gpuactivity.h"
#include "protocol/messages.h"

#include <set>

namespace sortie::agent {

struct GpuSample {
    protocol::Gpu card; ///< The figures of all its processes together.
    GpuHealth health;
    double ownMib = -1; ///< What the job's processes hold; -1 where they cannot be told from others.
    int xid = 0;        ///< A fault that the kernel logged during the job.
};

/// What a job and its GPUs did for a few seconds.
struct Sample {
    double seconds = 0; ///< 0 before training and after it, when only the GPUs' health counts.
    std::vector<GpuSample> gpus;
    double busyCores = 0;
    double allowedCores = 0;
    int runnable = 0; ///< How many of its processes were on a core, or in line for one.
    int waitingForDisk = 0;
};

/// GpuSample::ownMib, from the processes that nvidia-smi lists on `card`. `seesHost` says that the agent's
/// numbers for processes are the host's, which in a container they are not.
double ownMemoryMib(const protocol::Gpu &card, const std::vector<GpuProcess> &listed,
                    const std::set<pid_t> &own, bool seesHost);

} // namespace sortie::agent
