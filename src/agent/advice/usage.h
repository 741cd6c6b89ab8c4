#pragma once

#include "agent/advice/sample.h"

namespace sortie::agent {

/// Sums over some of a job's samples, each weighted by its seconds.
struct Period {
    double seconds = 0;
    double gpuPercent = 0; ///< Of the busiest GPU.
    double busyCores = 0;
    double diskWaiters = 0;
    double diskSeconds = 0; ///< In which any process waited for a disk.

    void add(const Period &other);
    [[nodiscard]] double mean(double sum) const { return seconds > 0 ? sum / seconds : 0; }
};

struct GpuUsage {
    double memoryMib = 0;
    double peakOwnMib = 0;
    double peakUnclaimedMib = 0; ///< The card's figure, while the job's processes could not be told.
    double peakCardMib = 0;
    double busySeconds = 0; ///< In which the job used it, or may have.
    double slowedSeconds = 0;
    GpuSample slowed; ///< The last sample in which it was.
    double uncorrectedErrors = 0;
    int xid = 0;
};

/// All that advice needs of a job's samples, in a size that does not grow with them.
struct Usage {
    explicit Usage(bool holdsWholeGpus) : isWhole(holdsWholeGpus) {}

    void add(const Sample &sample);
    [[nodiscard]] double peakMib(const GpuUsage &gpu) const;
    /// The GPU on which the job held the most memory.
    [[nodiscard]] GpuUsage fullest() const;

    bool isWhole;
    std::map<int, GpuUsage> gpus;
    Period run;
    /// While it worked on a GPU. Start-up and long pauses, as for a validation or a checkpoint, are left out.
    Period working;
    Period pause;              ///< Since a GPU was last at work.
    double cpuOnlySeconds = 0; ///< In which it computed, and its GPUs did nothing.
    double allowedCores = 0;
};

} // namespace sortie::agent
