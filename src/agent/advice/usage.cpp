#include "agent/advice/usage.h"

#include <algorithm>

namespace sortie::agent {

static constexpr double longPauseSeconds = 10;

/// The most that the job can have used of the card, in percent; -1 where nothing can be said.
static double useByJob(const GpuSample &gpu, bool isWhole)
{
    if (gpu.ownMib == 0 || gpu.card.usePercent == 0)
        return 0;
    return gpu.ownMib > 0 || isWhole ? gpu.card.usePercent : -1;
}

void Period::add(const Period &other)
{
    seconds += other.seconds;
    gpuPercent += other.gpuPercent;
    busyCores += other.busyCores;
    diskWaiters += other.diskWaiters;
    diskSeconds += other.diskSeconds;
}

void Usage::add(const Sample &sample)
{
    const double seconds = sample.seconds;
    double busiest = 0;
    bool isKnown = true;
    for (const GpuSample &gpu : sample.gpus) {
        GpuUsage &usage = gpus[gpu.card.index];
        usage.uncorrectedErrors = std::max(usage.uncorrectedErrors, gpu.health.uncorrectedErrors);
        usage.xid = gpu.xid;
        if (seconds <= 0)
            continue;
        usage.memoryMib = std::max(usage.memoryMib, gpu.card.memoryMib);
        usage.peakCardMib = std::max(usage.peakCardMib, gpu.card.usedMib);
        usage.peakOwnMib = std::max(usage.peakOwnMib, gpu.ownMib);
        if (gpu.ownMib < 0)
            usage.peakUnclaimedMib = std::max(usage.peakUnclaimedMib, gpu.card.usedMib);
        const double use = useByJob(gpu, isWhole);
        busiest = std::max(busiest, use);
        isKnown &= use >= 0;
        if (use == 0)
            continue;
        usage.busySeconds += seconds;
        if (gpu.health.slowdown != Slowdown::None && gpu.card.usePercent > 0) {
            usage.slowedSeconds += seconds;
            usage.slowed = gpu;
        }
    }
    if (seconds <= 0)
        return;
    allowedCores = sample.allowedCores;
    const Period period{seconds, busiest * seconds, sample.busyCores * seconds,
                        sample.waitingForDisk * seconds, sample.waitingForDisk > 0 ? seconds : 0};
    run.add(period);
    if (!isKnown)
        return;
    if (busiest == 0) {
        pause.add(period);
        cpuOnlySeconds += sample.busyCores >= 0.5 || sample.runnable > 0 ? seconds : 0;
        return;
    }
    if (working.seconds > 0 && pause.seconds <= longPauseSeconds)
        working.add(pause);
    working.add(period);
    pause = {};
}

double Usage::peakMib(const GpuUsage &gpu) const
{
    return gpu.peakOwnMib > 0 || !isWhole ? gpu.peakOwnMib : gpu.peakUnclaimedMib;
}

GpuUsage Usage::fullest() const
{
    const auto found =
        std::ranges::max_element(gpus, {}, [this](const auto &entry) { return peakMib(entry.second); });
    return found == gpus.end() ? GpuUsage() : found->second;
}

} // namespace sortie::agent
