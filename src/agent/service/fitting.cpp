#include "agent/service/fitting.h"

#include "agent/machine/nvidiasmi.h"
#include "agent/python/baseenvironment.h"
#include "agent/service/origin.h"
#include "base/textutil.h"
#include "protocol/codec.h"
#include "protocol/environment.h"

#include <algorithm>

namespace sortie::agent {

using namespace protocol;

namespace {

/// A service neither waits for its GPUs nor reserves them: it would hold them for ever, and its next version
/// has to run beside it. It takes those with the most free memory.
std::vector<Gpu> chooseGpus(const JobRequest &request, const JobShell &shell)
{
    if (valueOf(request.variables, deviceVariable, request.billing.hourlyPrice > 0 ? "gpu" : "cpu") != "gpu")
        return {};
    const std::optional<std::string> visible = shell.variable("CUDA_VISIBLE_DEVICES");
    std::vector<Gpu> gpus = queryGpus(currentVariables()).valueOr({});
    std::erase_if(gpus, [&](const Gpu &gpu) { return visible && !isVisible(gpu, *visible); });
    std::ranges::stable_sort(gpus, {}, [](const Gpu &gpu) { return gpu.usedMib - gpu.memoryMib; });
    gpus.resize(std::min<std::size_t>(gpus.size(), std::max(1, request.gpuCount)));
    return gpus;
}

bool isCudaBuild(const Package &package)
{
    return contains(package.build, "cuda") || contains(package.version, "+cu") ||
           package.name.starts_with("nvidia-cu");
}

/// Without the project's own packages, which each job installs from its files.
std::vector<Package> outsideOnly(std::vector<Package> packages)
{
    std::erase_if(packages, [](const Package &package) { return package.url.starts_with("file:"); });
    return packages;
}

/// Whether the environment that the spec itself asks for is here already, with just the version's packages. A
/// CUDA build runs on a CPU too.
bool canReuse(const Home &home, const JobRequest &request, const std::string &workspace, bool needsCuda)
{
    const EnvironmentRequest &environment = request.environment;
    const std::string key = environmentKey(environment, workspace, request.variables).valueOr({});
    const BaseEnvironment base(home, keyOnThisMachine(key, environment.kind, currentVariables()));
    const std::vector<Package> wanted = outsideOnly(
        fromJson<Origin>(readFile(workspace + "/" + originFile).valueOr({})).valueOr({}).packages);
    const auto pinned = [&](bool forCuda) {
        return readFile(workspace + "/" + pinnedFile(environment.file, forCuda)).valueOr({});
    };
    const bool suits =
        !needsCuda || pinned(true) == pinned(false) || std::ranges::any_of(wanted, isCudaBuild);
    return suits && base.isReady() && outsideOnly(packagesIn(base.prefix()).valueOr({})) == wanted;
}

/// Pip splits the variable at spaces.
std::string fileUrl(const std::string &path)
{
    std::string url = "file://";
    for (const char letter : path)
        url += letter == ' ' ? "%20" : letter == '%' ? "%25" : std::string(1, letter);
    return url;
}

} // namespace

EnvironmentRequest fitService(const Home &home, const JobRequest &request, JobShell &shell)
{
    const std::string workspace = shell.variable("SORTIE_WORKSPACE").value_or("");
    const std::string model = valueOf(request.variables, modelVariable);
    shell.set(modelVariable, model.empty() ? workspace : workspace + "/" + model);

    const std::vector<Gpu> gpus = chooseGpus(request, shell);
    shell.set(deviceVariable, gpus.empty() ? "cpu" : "gpu");
    if (!request.variables.contains("CUDA_VISIBLE_DEVICES") || gpus.empty()) {
        shell.set("CUDA_VISIBLE_DEVICES", visibleDevices(gpus));
        shell.set("CUDA_DEVICE_ORDER", "PCI_BUS_ID");
    }

    const EnvironmentRequest &asked = request.environment;
    if (const std::string limits = workspace + "/" + constraintsFile; pathExists(limits))
        shell.set("PIP_CONSTRAINT", fileUrl(limits));
    const EnvironmentRequest pinned{asked.kind, pinnedFile(asked.file, !gpus.empty())};
    const bool isPinned = !asked.kind.empty() && pathExists(workspace + "/" + pinned.file);
    return isPinned && !canReuse(home, request, workspace, !gpus.empty()) ? pinned : asked;
}

} // namespace sortie::agent
