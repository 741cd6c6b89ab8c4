#include "agent/run/staging.h"

#include "agent/job/processtree.h"
#include "agent/machine/nvidiasmi.h"
#include "base/phrase.h"
#include "base/textutil.h"
#include "shellscripts.h"

#include <algorithm>

namespace sortie::agent {

using namespace protocol;

namespace {

constexpr const char *visibleVariable = "CUDA_VISIBLE_DEVICES";
constexpr double watchSeconds = 5;

Ending noGpu(const Error &error)
{
    return {.reason = EndReason::NoGpu, .message = error.message, .detail = error.detail};
}

Message wordsOf(const Error &failure)
{
    return failure.detail.empty() ? failure.message : trimmed(failure.detail);
}

Message waitingMessage(const JobRequest &request)
{
    if (request.gpu.share < 1)
        return phrase("Waiting for a share of a GPU.");
    return (request.gpuCount == 1 ? phrase("Waiting for 1 free GPU.")
                                  : phrase("Waiting for %1 free GPUs.", request.gpuCount)) +
           " " + phrase("To share one that is in use, set CUDA_VISIBLE_DEVICES in the spec's env.");
}

/// Ends a job that has a process on one of `others` while another job holds it.
Outcome findTrespass(const Home &home, const std::string &jobId, std::vector<Gpu> others)
{
    std::erase_if(others, [&](const Gpu &gpu) { return !isReserved(home, gpu); });
    if (others.empty())
        return std::nullopt;
    const std::string users =
        captureOutput({{"nvidia-smi", "--query-compute-apps=pid,gpu_uuid", "--format=csv,noheader"}},
                      std::chrono::seconds(5))
            .valueOr({});
    const std::vector<pid_t> own = processesOfJob(jobId);
    for (const std::string_view line : split(users, '\n')) {
        const auto gpu = std::ranges::find(others, trimmed(line.substr(line.find(',') + 1)), &Gpu::uuid);
        if (gpu != others.end() && std::ranges::count(own, pid_t(leadingNumber(line).value_or(0))) > 0)
            return Ending{.reason = EndReason::WrongGpu,
                          .message =
                              phrase("The job was stopped for using GPU %1, which is another job's. Do not "
                                     "set CUDA_VISIBLE_DEVICES in its commands.",
                                     gpu->index)};
    }
    return std::nullopt;
}

} // namespace

Result<std::vector<Gpu>> Staging::usableGpus(const Result<std::vector<Gpu>> &all) const
{
    // A service falls back on the CPU.
    const bool required = m_request.gpu.required && m_request.service.port == 0;
    if (!all && required)
        return Error{
            ErrorCode::Failed,
            phrase("The job needs a GPU, and nvidia-smi fails on this machine: \"%1\". Mend its NVIDIA "
                   "driver, which often takes only a restart, or choose another machine.",
                   wordsOf(all.error()))};
    std::vector<Gpu> gpus = all.valueOr({});
    const std::optional<std::string> visible = m_shell->variable(visibleVariable);
    const std::vector<std::string> &allowed = m_request.gpu.uuids;
    const bool takesAny = allowed.empty() || m_request.variables.contains(visibleVariable);
    std::erase_if(gpus, [&](const Gpu &gpu) {
        return (visible && !isVisible(gpu, *visible)) ||
               (!takesAny && std::ranges::count(allowed, gpu.uuid) == 0);
    });
    // A scheduler starts no job without its GPUs, whether or not nvidia-smi is there to show them.
    if (required && m_request.scheduler.empty() && std::ssize(gpus) < m_request.gpuCount)
        return Error{
            ErrorCode::Failed,
            phrase("The job can use %1 of this machine's GPUs, and needs %2. Choose another machine, or "
                   "ask for fewer.",
                   gpus.size(), m_request.gpuCount),
            visible ? std::string(visibleVariable) + "=" + *visible : ""};
    return gpus;
}

Outcome Staging::checkGpus()
{
    if (m_request.gpuCount == 0)
        m_shell->set(visibleVariable, "");
    if (!m_request.gpu.required)
        return std::nullopt;
    const Result<std::vector<Gpu>> usable = usableGpus(queryGpus(currentVariables()));
    return usable ? Outcome() : noGpu(usable.error());
}

Outcome Staging::reserveGpus(Telemetry &telemetry)
{
    const Variables variables = currentVariables();
    JobStatus &status = m_journal.status();
    Result<std::vector<Gpu>> all = queryGpus(variables);
    if (m_request.gpuCount == 0)
        return outcomeOf(keepOnGpus({}, all.valueOr({})));
    Result<std::vector<Gpu>> usable = usableGpus(all);
    if (!usable)
        return noGpu(usable.error());
    if (!all && m_shell->variable(visibleVariable) != "")
        status.warnings.push_back(
            phrase("The job has no GPU, because nvidia-smi fails: %1", wordsOf(all.error())));
    std::vector<Gpu> given = *usable;
    if (given.empty())
        return std::nullopt;

    // A job that names its own GPUs, or was given them by a scheduler, takes them as they are. A service has
    // chosen its own.
    if (!m_request.variables.contains(visibleVariable) && m_request.scheduler.empty() &&
        m_request.service.port == 0) {
        const std::size_t count = std::min<std::size_t>(m_request.gpuCount, given.size());
        m_gpus.emplace(m_home, m_job.id());
        while ((given = m_gpus->tryReserve(*usable, count, m_request.gpu.share)).empty()) {
            showWaiting(EndReason::WaitingForGpu, waitingMessage(m_request));
            if (!m_processMonitor.waitUntil([until = unixTime() + 2] { return unixTime() > until; }))
                return m_processMonitor.interruption();
            all = queryGpus(variables);
            usable = usableGpus(all);
            if (!usable)
                return noGpu(usable.error());
        }
        showWaiting({}, {});
        m_shell->set(visibleVariable, visibleDevices(given));
        m_shell->set("CUDA_DEVICE_ORDER", "PCI_BUS_ID"); // The order in which nvidia-smi counts.
        // Else TensorFlow and JAX take most of the memory at their start, and leave none for other shares.
        for (const auto &[name, value] :
             {std::pair{"TF_FORCE_GPU_ALLOW_GROWTH", "true"}, {"XLA_PYTHON_CLIENT_PREALLOCATE", "false"}}) {
            if (m_request.gpu.share < 1 && !m_shell->variable(name))
                m_shell->set(name, value);
        }
        if (Outcome outcome = outcomeOf(keepOnGpus(given, *all)))
            return outcome;
    }
    const DriverVersions versions = queryDriver(variables);
    status.driverVersion = versions.driver;
    status.cudaVersion = versions.cuda;
    for (const Gpu &gpu : given)
        status.gpus.push_back(gpu.name);
    telemetry.watchGpus(given, variables);
    return std::nullopt;
}

Result<void> Staging::keepOnGpus(const std::vector<Gpu> &own, std::vector<Gpu> all)
{
    std::erase_if(all, [&](const Gpu &gpu) { return std::ranges::count(own, gpu.uuid, &Gpu::uuid) > 0; });
    if (all.empty())
        return {};
    const std::string folder = m_job.path("scripts/gpus");
    SORTIE_TRY(makeFolders(folder));
    SORTIE_TRY(replaceFile(folder + "/sitecustomize.py", scripts::keepGpus, 0600, Durability::Cached));
    const std::string path = m_shell->variable("PYTHONPATH").value_or("");
    m_shell->set("PYTHONPATH", path.empty() ? folder : folder + ":" + path);
    m_shell->set("SORTIE_GPUS", visibleDevices(own));
    m_processMonitor.watch([home = m_home, id = m_job.id(), others = std::move(all),
                            due = unixTime() + watchSeconds]() mutable -> Outcome {
        if (unixTime() < due)
            return std::nullopt;
        Outcome trespass = findTrespass(home, id, others);
        due = unixTime() + watchSeconds;
        return trespass;
    });
    return {};
}

} // namespace sortie::agent
