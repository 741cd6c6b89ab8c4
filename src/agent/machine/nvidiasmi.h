#pragma once

#include "platform/process.h"
#include "protocol/messages.h"

/// GPUs are read through nvidia-smi, because a static program cannot load NVIDIA's library.
namespace sortie::agent {

/// Prints a line for each GPU, which parseGpu() reads.
std::vector<std::string> gpuQueryCommand();
std::optional<protocol::Gpu> parseGpu(std::string_view line);

/// Puts its slices in the place of each GPU that MIG divides. `listing` is what `nvidia-smi -L` prints.
std::vector<protocol::Gpu> withSlices(const std::vector<protocol::Gpu> &gpus, std::string_view listing);

/// None where there is no nvidia-smi; an error where it fails.
Result<std::vector<protocol::Gpu>> queryGpus(const Variables &variables);

/// The value of CUDA_VISIBLE_DEVICES that shows just these.
std::string visibleDevices(const std::vector<protocol::Gpu> &gpus);
bool isVisible(const protocol::Gpu &gpu, std::string_view visibleDevices);

/// Google's Kubernetes mounts the driver in this folder, and leaves it to the image to look there.
void addDriverToPaths(const std::string &folder = "/usr/local/nvidia");

struct DriverVersions {
    std::string driver;
    std::string cuda; ///< The newest that the driver supports.
};
DriverVersions queryDriver(const Variables &variables);

} // namespace sortie::agent
