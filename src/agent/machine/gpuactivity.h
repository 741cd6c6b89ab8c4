#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <sys/types.h>
#include <vector>

/// What nvidia-smi and the kernel's log say of a GPU's processes and of its health.
namespace sortie::agent {

struct GpuProcess {
    std::string uuid;
    pid_t pid = 0;         ///< In a container, this may be the host's number for it.
    double memoryMib = -1; ///< -1 where the driver does not report it.
};
std::vector<std::string> gpuProcessQuery();
std::optional<GpuProcess> parseGpuProcess(std::string_view line);

enum class Slowdown { None, Heat, Power, LoweredLimit };

/// Each number is -1 where the driver does not report it.
struct GpuHealth {
    std::string uuid;
    std::string bus; ///< As the kernel's log spells it: "0000:3b:00".
    Slowdown slowdown = Slowdown::None;
    double megahertz = -1;
    double fullMegahertz = -1;
    double limitWatts = -1;
    double defaultWatts = -1;
    double uncorrectedErrors = -1; ///< Since the driver was loaded.
};
std::vector<std::string> gpuHealthQuery();
std::optional<GpuHealth> parseGpuHealth(std::string_view line);

struct GpuFault {
    std::string bus;
    int xid = 0;
};
/// Nothing for an Xid that a program's own mistake causes, such as a bad address.
std::optional<GpuFault> parseGpuFault(std::string_view kernelLine);

} // namespace sortie::agent
