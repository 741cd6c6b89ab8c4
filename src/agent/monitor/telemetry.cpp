#include "agent/monitor/telemetry.h"

#include "agent/machine/facts.h"
#include "agent/machine/nvidiasmi.h"
#include "base/phrase.h"
#include "base/textutil.h"

#include <algorithm>
#include <cmath>
#include <fcntl.h>

namespace sortie::agent {

using protocol::Gpu;

Telemetry::Telemetry(std::string diskPath, const protocol::JobRequest &request)
    : m_diskPath(std::move(diskPath)), m_sampler(request)
{
    cpuPercent();
}

void Telemetry::watchGpus(const std::vector<Gpu> &gpus, const Variables &variables)
{
    m_reporter = GpuReporter(gpuQueryCommand(), variables);
    m_sampler.watchGpus(gpus, variables);
    for (const Gpu &gpu : gpus)
        m_gpuIndexes.push_back(gpu.index);
}

std::optional<double> Telemetry::cpuPercent()
{
    const auto file = openFile("/proc/stat", O_RDONLY);
    const std::string text = file ? readAt(file->get(), 0, 256).valueOr({}) : "";
    std::vector<double> ticks;
    for (const std::string_view field : split(std::string_view(text).substr(0, text.find('\n')), ' ')) {
        if (const auto number = leadingNumber(field); number && ticks.size() < 8)
            ticks.push_back(*number);
    }
    if (ticks.size() < 8)
        return std::nullopt;
    const double busy = ticks[0] + ticks[1] + ticks[2] + ticks[5] + ticks[6] + ticks[7];
    const double all = busy + ticks[3] + ticks[4]; // Idle, and waiting for a disk.
    const double busySince = busy - std::exchange(m_busyTicks, busy);
    const double allSince = all - std::exchange(m_allTicks, all);
    return allSince > 0 ? std::optional(100 * busySince / allSince) : std::nullopt;
}

std::map<int, Gpu> Telemetry::newGpuReadings()
{
    const std::string lines = m_reporter.newLines();
    std::map<int, Gpu> readings;
    for (const std::string_view line : split(lines, '\n')) {
        if (const auto gpu = parseGpu(line); gpu && std::ranges::count(m_gpuIndexes, gpu->index) > 0)
            readings[gpu->index] = *gpu;
    }
    return readings;
}

metrics::Batch Telemetry::sample(double elapsed)
{
    metrics::Batch batch;
    const auto add = [&](const std::string &name, double value) {
        if (value >= 0)
            batch.series.push_back({name, {{elapsed, std::round(value * 100) / 100, unixTime()}}});
    };
    std::optional<double> busiest;
    m_readings = newGpuReadings();
    for (const auto &[index, gpu] : m_readings) {
        // Curves that differ only in a last part in brackets share a chart.
        const std::string which = " (GPU " + std::to_string(index) + ")";
        add(fixedPhrase("GPU use in %") + which, gpu.usePercent);
        add(fixedPhrase("GPU memory in GB") + which, gpu.usedMib / 1024);
        add(fixedPhrase("GPU temperature in °C") + which, gpu.celsius);
        add(fixedPhrase("GPU power in W") + which, gpu.watts);
        if (gpu.usePercent >= 0)
            busiest = std::max(busiest.value_or(0), gpu.usePercent);
    }
    m_gpuUse = busiest ? busiest : m_gpuUse;
    add(fixedPhrase("CPU use in %"), cpuPercent().value_or(-1));
    add(fixedPhrase("Memory use in GB"),
        (procNumber("/proc/meminfo", "MemTotal:") - procNumber("/proc/meminfo", "MemAvailable:")) /
            double(mebibyte));
    if (const std::uint64_t free = freeDiskBytes(m_diskPath); free != UINT64_MAX)
        add(fixedPhrase("Free disk in GB"), double(free) / double(gibibyte));
    return batch;
}

} // namespace sortie::agent
