#include "agent/machine/facts.h"

#include "agent/machine/gpuqueue.h"
#include "agent/machine/network.h"
#include "agent/machine/nvidiasmi.h"
#include "base/textutil.h"
#include "platform/files.h"

#include <sched.h>
#include <sys/statvfs.h>

namespace sortie::agent {

static std::string valueAfter(const std::string &file, std::string_view name)
{
    const std::string text = readFile(file).valueOr({});
    for (const std::string_view line : split(text, '\n')) {
        if (line.starts_with(name))
            return std::string(line.substr(name.size()));
    }
    return {};
}

double procNumber(const std::string &file, std::string_view name)
{
    return leadingNumber(valueAfter(file, name)).value_or(0);
}

int allowedCpuCount()
{
    cpu_set_t cpus{};
    return ::sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? CPU_COUNT(&cpus) : 0;
}

std::uint64_t freeDiskBytes(const std::string &path)
{
    struct statvfs disk{};
    // Some network file systems report no size at all.
    return ::statvfs(path.c_str(), &disk) == 0 && disk.f_blocks > 0 ? disk.f_bavail * disk.f_frsize
                                                                    : UINT64_MAX;
}

protocol::MachineFacts describeMachine(const Home &home, const Variables &variables)
{
    protocol::MachineFacts facts;
    facts.system = valueAfter("/etc/os-release", "PRETTY_NAME=");
    std::erase(facts.system, '"');
    facts.folder = home.root;
    facts.agent = ownProgram();
    facts.addresses = ownAddresses();
    facts.cpus = allowedCpuCount();
    facts.memoryBytes = std::uint64_t(procNumber("/proc/meminfo", "MemTotal:")) * kibibyte;
    facts.freeDiskBytes = freeDiskBytes(home.root);

    const auto gpus = queryGpus(variables);
    if (!gpus)
        facts.gpuProblem = gpus.error().message + " " + gpus.error().detail;
    facts.gpus = gpus.valueOr({});
    for (protocol::Gpu &gpu : facts.gpus)
        gpu.busy |= isReserved(home, gpu);
    if (!facts.gpus.empty()) {
        const DriverVersions versions = queryDriver(variables);
        facts.driverVersion = versions.driver;
        facts.cudaVersion = versions.cuda;
    }
    return facts;
}

} // namespace sortie::agent
