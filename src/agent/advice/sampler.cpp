#include "agent/advice/sampler.h"

#include "agent/job/processtree.h"
#include "agent/machine/facts.h"
#include "base/textutil.h"
#include "base/units.h"
#include "platform/files.h"
#include "platform/filestatus.h"

#include <algorithm>
#include <fcntl.h>
#include <unistd.h>

namespace sortie::agent {

using protocol::Gpu;

/// nvidia-smi marks neither the end of a round nor that of a process, so what it stops repeating is gone.
static constexpr double staleSeconds = 2.5 * GpuReporter::intervalSeconds;

static bool isInHostsPidNamespace()
{
    constexpr std::uint64_t firstNamespace = 0xEFFFFFFC; // The kernel's PROC_PID_INIT_INO.
    return fileStatus("/proc/self/ns/pid").inode == firstNamespace;
}

/// Slurm allots cores by affinity. A pod or a rented container sees all of the host's, and has a quota.
static double allowedCores()
{
    const int allotted = allowedCpuCount();
    const double cores = allotted > 0 ? allotted : double(::sysconf(_SC_NPROCESSORS_ONLN));
    const std::string limit =
        readFile("/sys/fs/cgroup/cpu.max").valueOr({}); // "QUOTA PERIOD" or "max PERIOD"
    const double quota = leadingNumber(limit).value_or(0);
    const double period = leadingNumber(limit.substr(limit.find(' ') + 1)).value_or(0);
    return quota > 0 && period > 0 ? std::min(cores, quota / period) : cores;
}

Sampler::Sampler(const protocol::JobRequest &request)
    : m_containedJob(request.image.empty() ? "" : request.id)
{
}

void Sampler::watchGpus(const std::vector<Gpu> &gpus, const Variables &variables)
{
    m_sampledAt = unixTime();
    for (const Gpu &gpu : gpus)
        m_gpus.push_back({{.card = gpu}, m_sampledAt, gpu.uuid.starts_with("MIG-") ? gpu.memoryMib : 0});
    m_processReporter = GpuReporter(gpuProcessQuery(), variables);
    m_healthReporter = GpuReporter(gpuHealthQuery(), variables);
    // A container's processes are known by a variable, which one that renames itself overwrites.
    m_seesHost = m_containedJob.empty() && isInHostsPidNamespace();
    m_allowedCores = allowedCores();
    // Most systems let only root read it.
    if (Result<Fd> log = openFile("/dev/kmsg", O_RDONLY | O_NONBLOCK);
        log && ::lseek(log->get(), 0, SEEK_END) >= 0)
        m_kernelLog = std::move(*log);
}

std::set<pid_t> Sampler::readProcesses(Sample &sample, double seconds)
{
    std::set<pid_t> own;
    double ticks = 0;
    for (const pid_t process : m_containedJob.empty() ? descendants() : processesOfJob(m_containedJob)) {
        const std::string stat = readFile("/proc/" + std::to_string(process) + "/stat").valueOr({});
        const auto fields = split(std::string_view(stat).substr(stat.rfind(')') + 1), ' ');
        if (fields.size() < 16 || contains(stat, "(nvidia-smi)"))
            continue;
        own.insert(process);
        sample.runnable += fields[1] == "R" ? 1 : 0;
        sample.waitingForDisk += fields[1] == "D" ? 1 : 0;
        // Its own time and that of its ended children, such as the last epoch's loader workers.
        for (std::size_t field = 12; field < 16; ++field)
            ticks += leadingNumber(fields[field]).value_or(0);
    }
    const double cpuSeconds = ticks / double(::sysconf(_SC_CLK_TCK));
    const double spent = cpuSeconds - std::exchange(m_cpuSeconds, cpuSeconds);
    sample.busyCores = seconds > 0 ? std::clamp(spent / seconds, 0.0, m_allowedCores) : 0;
    sample.allowedCores = m_allowedCores;
    return own;
}

std::vector<GpuProcess> Sampler::readGpuProcesses(double now)
{
    const std::string lines = m_processReporter.newLines();
    for (const std::string_view line : split(lines, '\n')) {
        if (const auto process = parseGpuProcess(line))
            m_listed[{process->uuid, process->pid}] = {*process, now};
    }
    std::erase_if(m_listed, [now](const auto &entry) { return now - entry.second.second > staleSeconds; });
    std::vector<GpuProcess> listed;
    listed.reserve(m_listed.size());
    for (const auto &[key, entry] : m_listed)
        listed.push_back(entry.first);
    return listed;
}

void Sampler::readHealth()
{
    const std::string lines = m_healthReporter.newLines();
    for (const std::string_view line : split(lines, '\n')) {
        const std::optional<GpuHealth> health = parseGpuHealth(line);
        for (Watched &gpu : m_gpus) {
            if (health && health->uuid == gpu.latest.card.uuid)
                gpu.latest.health = *health;
        }
    }
    std::array<char, 8 * kibibyte> record{}; // Each read gives one.
    for (int round = 0; m_kernelLog && round < 1000; ++round) {
        const ssize_t count = ::read(m_kernelLog.get(), record.data(), record.size());
        if (count <= 0)
            break;
        const std::optional<GpuFault> fault = parseGpuFault({record.data(), std::size_t(count)});
        for (Watched &gpu : m_gpus) {
            if (fault && fault->bus == gpu.latest.health.bus && gpu.latest.xid == 0)
                gpu.latest.xid = fault->xid;
        }
    }
}

Sample Sampler::sample(const std::map<int, Gpu> &cards, bool isTraining)
{
    if (m_gpus.empty())
        return {};
    const double now = unixTime();
    const double seconds = now - std::exchange(m_sampledAt, now);
    // One reading does not stand for all the time that the machine was asleep.
    Sample sample{.seconds = isTraining ? std::clamp(seconds, 0.0, staleSeconds) : 0};
    readHealth();
    const std::vector<GpuProcess> listed = readGpuProcesses(now);
    const std::set<pid_t> own = isTraining ? readProcesses(sample, seconds) : std::set<pid_t>();
    for (auto &[gpu, readAt, sliceMib] : m_gpus) {
        if (const auto card = cards.find(gpu.card.index); card != cards.end()) {
            gpu.card = card->second;
            readAt = now;
        } else if (now - readAt > staleSeconds) {
            gpu.card.usePercent = -1;
        }
        if (sliceMib > 0) { // The readings are those of the whole card.
            gpu.card.memoryMib = sliceMib;
            gpu.card.usedMib = -1;
        }
        gpu.ownMib = ownMemoryMib(gpu.card, listed, own, m_seesHost);
        sample.gpus.push_back(gpu);
    }
    return sample;
}

} // namespace sortie::agent
