#include "agent/machine/nvidiasmi.h"

#include "base/textutil.h"
#include "platform/files.h"

#include <algorithm>
#include <cstdlib>

namespace sortie::agent {

using protocol::Gpu;

static constexpr std::chrono::seconds timeout(30);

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
    // A desktop takes a little of a GPU's memory and time; half of either means that someone is computing
    // there. The figure for time lags, so it counts only while there is memory enough in use for a CUDA
    // context.
    gpu.busy =
        (gpu.memoryMib > 0 && gpu.usedMib > gpu.memoryMib / 2) || (gpu.usePercent >= 50 && gpu.usedMib > 200);
    return gpu;
}

std::vector<Gpu> withSlices(const std::vector<Gpu> &gpus, std::string_view listing)
{
    std::multimap<int, Gpu> slices;
    int index = -1;
    for (std::string_view line : split(listing, '\n')) {
        line = trimmed(line);
        if (line.starts_with("GPU "))
            index = int(leadingNumber(line.substr(4)).value_or(-1));
        // MIG 3g.20gb     Device  0: (UUID: MIG-c6d4f1ef-42e4-5de3-91c7-45d71c87eb3f)
        const std::size_t uuid = line.find("MIG-");
        if (!line.starts_with("MIG ") || uuid == std::string_view::npos)
            continue;
        const std::string_view profile = line.substr(0, line.find(' ', 4));
        slices.emplace(index, Gpu{index, std::string(line.substr(uuid, line.rfind(')') - uuid)),
                                  std::string(profile),
                                  leadingNumber(profile.substr(profile.rfind('.') + 1)).value_or(0) * 1024});
    }
    std::vector<Gpu> all;
    for (const Gpu &gpu : gpus) {
        auto [slice, end] = slices.equal_range(gpu.index);
        if (slice == end)
            all.push_back(gpu);
        for (; slice != end; ++slice)
            all.emplace_back(slice->second).name.insert(0, gpu.name + " ");
    }
    return all;
}

Result<std::vector<Gpu>> queryGpus(const Variables &variables)
{
    std::vector<Gpu> gpus;
    if (findProgram("nvidia-smi", variables).empty())
        return gpus;
    SORTIE_LET(output, captureOutput({gpuQueryCommand(), variables}, timeout));
    for (const std::string_view line : split(output, '\n')) {
        if (const auto gpu = parseGpu(line))
            gpus.push_back(*gpu);
    }
    // A divided GPU does not report its use.
    if (std::ranges::none_of(gpus, [](const Gpu &gpu) { return gpu.usePercent < 0; }))
        return gpus;
    return withSlices(gpus, captureOutput({{"nvidia-smi", "-L"}, variables}, timeout).valueOr({}));
}

std::string visibleDevices(const std::vector<Gpu> &gpus)
{
    std::string list;
    for (const Gpu &gpu : gpus)
        list +=
            (list.empty() ? "" : ",") + (gpu.uuid.starts_with("MIG-") ? gpu.uuid : std::to_string(gpu.index));
    return list;
}

bool isVisible(const Gpu &gpu, std::string_view visibleDevices)
{
    return std::ranges::any_of(split(visibleDevices, ','), [&](std::string_view entry) {
        entry = trimmed(entry);
        return entry == std::to_string(gpu.index) ||
               ((entry.starts_with("GPU-") || entry.starts_with("MIG-")) && gpu.uuid.starts_with(entry));
    });
}

void addDriverToPaths(const std::string &folder)
{
    for (const auto &[name, part] : {std::pair{"PATH", "/bin"}, {"LD_LIBRARY_PATH", "/lib64"}}) {
        const std::string now = valueOf(currentVariables(), name);
        if (pathExists(folder + part) && !contains(now, folder + part))
            ::setenv(name, (now + (now.empty() ? "" : ":") + folder + part).c_str(), 1);
    }
}

DriverVersions queryDriver(const Variables &variables)
{
    const std::string report =
        captureOutput({{"nvidia-smi", "-q", "-d", "COMPUTE"}, variables}, timeout).valueOr({});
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
