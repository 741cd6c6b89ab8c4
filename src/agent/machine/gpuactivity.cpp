#include "agent/machine/gpuactivity.h"

#include "base/textutil.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>

namespace sortie::agent {

static double numberIn(std::string_view field)
{
    return leadingNumber(field).value_or(-1);
}

/// nvidia-smi writes "00000000:3B:00.0".
static std::string busOf(std::string_view address)
{
    constexpr std::size_t length = std::string_view("0000:3b:00").size();
    address = address.substr(0, address.find('.'));
    std::string bus(address.substr(address.size() - std::min(address.size(), length)));
    std::ranges::transform(bus, bus.begin(), [](unsigned char c) { return char(std::tolower(c)); });
    return bus;
}

static Slowdown slowdownOf(std::string_view reasons, const GpuHealth &health)
{
    enum : unsigned { PowerCap = 0x4, Hardware = 0x8, Thermal = 0x20 | 0x40, PowerBrake = 0x80 };
    unsigned bits = 0;
    if (reasons.starts_with("0x"))
        std::from_chars(reasons.begin() + 2, reasons.end(), bits, 16);
    if (health.megahertz > 0 && health.fullMegahertz > 0 && health.megahertz > 0.8 * health.fullMegahertz)
        return Slowdown::None;
    if ((bits & Thermal) != 0)
        return Slowdown::Heat;
    if ((bits & (Hardware | PowerBrake)) != 0)
        return Slowdown::Power;
    // Every card meets its usual power limit at full load.
    const bool isLowered = health.limitWatts > 0 && health.limitWatts < 0.8 * health.defaultWatts;
    return (bits & PowerCap) != 0 && isLowered ? Slowdown::LoweredLimit : Slowdown::None;
}

std::vector<std::string> gpuProcessQuery()
{
    return {"nvidia-smi", "--query-compute-apps=gpu_uuid,pid,used_memory", "--format=csv,noheader,nounits"};
}

std::optional<GpuProcess> parseGpuProcess(std::string_view line)
{
    const std::vector<std::string_view> fields = split(line, ',');
    if (fields.size() != 3 || numberIn(fields[1]) < 0)
        return std::nullopt;
    return GpuProcess{std::string(trimmed(fields[0])), pid_t(numberIn(fields[1])), numberIn(fields[2])};
}

std::vector<std::string> gpuHealthQuery()
{
    // Drivers from 535 on say "clocks_event_reasons", and still know the older name.
    return {"nvidia-smi",
            "--query-gpu=uuid,pci.bus_id,clocks_throttle_reasons.active,clocks.sm,clocks.max.sm,"
            "enforced.power.limit,power.default_limit,ecc.errors.uncorrected.volatile.total",
            "--format=csv,noheader,nounits"};
}

std::optional<GpuHealth> parseGpuHealth(std::string_view line)
{
    const std::vector<std::string_view> fields = split(line, ',');
    if (fields.size() != 8 || !contains(fields[1], ":"))
        return std::nullopt;
    GpuHealth health{.uuid = std::string(trimmed(fields[0])),
                     .bus = busOf(trimmed(fields[1])),
                     .megahertz = numberIn(fields[3]),
                     .fullMegahertz = numberIn(fields[4]),
                     .limitWatts = numberIn(fields[5]),
                     .defaultWatts = numberIn(fields[6]),
                     .uncorrectedErrors = numberIn(fields[7])};
    health.slowdown = slowdownOf(trimmed(fields[2]), health);
    return health;
}

std::optional<GpuFault> parseGpuFault(std::string_view kernelLine)
{
    // Errors of the memory, the firmware, NVLink and the bus.
    static constexpr std::array ofHardware{48, 62, 64, 74, 79, 94, 95, 119, 120, 140};
    constexpr std::string_view mark = "NVRM: Xid (";
    const std::size_t start = kernelLine.find(mark);
    const std::size_t end = kernelLine.find("):", start);
    if (end == std::string_view::npos)
        return std::nullopt;
    const double xid = numberIn(kernelLine.substr(end + 2));
    if (std::ranges::count(ofHardware, xid) == 0)
        return std::nullopt;
    return GpuFault{busOf(kernelLine.substr(0, end).substr(start + mark.size())), int(xid)};
}

} // namespace sortie::agent
