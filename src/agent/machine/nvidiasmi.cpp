#include "agent/machine/nvidiasmi.h"

#include "base/textutil.h"

#include <algorithm>

namespace sortie::agent {

using protocol::Gpu;

static constexpr std::chrono::seconds patience(30);

std::vector<std::string> gpuQueryCommand()
{
    return {"nvidia-smi",
            "--query-gpu=index,uuid,memory.total,memory.used,utilization.gpu,temperature.gpu,power.draw,name",
            "--format=csv,noheader,nounits"};
}

std::optional<Gpu> parseGpu(std::string_view line)
{
    const std::vector<std::string_view> fields = split(line, ',');
    const auto number = [&](std::size_t index) {
        return leadingNumber(fields[index]).value_or(-1);
    }; // Or "[N/A]".
    if (fields.size() < 8 || number(0) < 0)
        return std::nullopt;
    Gpu gpu{int(number(0)),
            std::string(trimmed(fields[1])),
            std::string(trimmed(fields[7])),
            number(2),
            number(3),
            number(4),
            number(5),
            number(6)};
    // A desktop takes a little of a GPU; half of it means that someone is computing there.
    gpu.busy = gpu.memoryMib > 0 && gpu.usedMib > gpu.memoryMib / 2;
    return gpu;
}

Result<std::vector<Gpu>> queryGpus(const Variables &variables)
{
    std::vector<Gpu> gpus;
    if (findProgram("nvidia-smi", variables).empty())
        return gpus;
    SORTIE_LET(output, captureOutput({gpuQueryCommand(), variables}, patience));
    for (const std::string_view line : split(output, '\n')) {
        if (const auto gpu = parseGpu(line))
            gpus.push_back(*gpu);
    }
    return gpus;
}

std::string visibleDevices(const std::vector<Gpu> &gpus)
{
    std::string list;
    for (const Gpu &gpu : gpus)
        list += (list.empty() ? "" : ",") + std::to_string(gpu.index);
    return list;
}

bool isVisible(const Gpu &gpu, std::string_view visibleDevices)
{
    return std::ranges::any_of(split(visibleDevices, ','), [&](std::string_view entry) {
        entry = trimmed(entry);
        return entry == std::to_string(gpu.index) ||
               (entry.starts_with("GPU-") && gpu.uuid.starts_with(entry));
    });
}

DriverVersions queryDriver(const Variables &variables)
{
    const std::string report =
        captureOutput({{"nvidia-smi", "-q", "-d", "COMPUTE"}, variables}, patience).valueOr({});
    DriverVersions versions;
    for (const std::string_view line : split(report, '\n')) {
        const std::string_view value = trimmed(line.substr(line.find(':') + 1));
        if (!leadingNumber(value))
            continue;
        if (line.starts_with("Driver Version") || line.starts_with("KMD Version"))
            versions.driver = value.substr(0, value.find(' '));
        else if (line.starts_with("CUDA") && contains(line, "Version"))
            versions.cuda = value.substr(0, value.find(' '));
    }
    return versions;
}

} // namespace sortie::agent
