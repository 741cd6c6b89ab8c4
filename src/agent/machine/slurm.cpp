#include "agent/machine/slurm.h"

#include "base/textutil.h"

#include <algorithm>
#include <array>
#include <unistd.h>

namespace sortie::agent {

static constexpr std::chrono::seconds timeout(30);

SlurmJob askSlurmAbout(std::uint64_t job)
{
    ProcessSpec squeue{{"squeue", "--noheader", "--all", "--states=all", "--format=%T",
                        "--user=" + std::to_string(::getuid()), "--jobs=" + std::to_string(job)}};
    // A filter that the user has set for their own squeue would make the job seem gone.
    std::erase_if(squeue.variables, [](const auto &entry) { return entry.first.starts_with("SQUEUE_"); });
    const Result<std::string> states = captureOutput(squeue, timeout);
    if (!states)
        return contains(states.error().detail, "Invalid job id") ? SlurmJob::Forgotten : SlurmJob::Unknown;
    const std::string_view state = trimmed(std::string_view(*states).substr(0, states->find('\n')));
    if (state.empty())
        return SlurmJob::Forgotten;
    if (state == "COMPLETING") // With a node that is lost, that may last for ever.
        return SlurmJob::Unknown;
    constexpr std::array ends{"BOOT_FAIL", "CANCELLED",     "COMPLETED", "DEADLINE", "FAILED",
                              "NODE_FAIL", "OUT_OF_MEMORY", "PREEMPTED", "TIMEOUT"};
    return std::ranges::count(ends, state) > 0 ? SlurmJob::Ended : SlurmJob::There;
}

Result<void> setSlurmStart(std::uint64_t job, const std::string &time)
{
    SORTIE_TRY(captureOutput({{"scontrol", "update", "JobId=" + std::to_string(job), "StartTime=" + time}},
                             timeout));
    return {};
}

std::vector<std::string> slurmTaskVariables(const Variables &variables)
{
    // A console has these too, though the runner may not.
    std::vector<std::string> names{"SLURM_NTASKS",  "SLURM_NPROCS", "SLURM_PROCID",   "SLURM_LOCALID",
                                   "SLURM_NODEID",  "SLURM_GTIDS",  "SLURM_TASK_PID", "PMI_RANK",
                                   "PMI_SIZE",      "PMI_FD",       "PMI_JOBID",      "PMIX_RANK",
                                   "PMIX_NAMESPACE"};
    for (const auto &[name, value] : variables) {
        const bool isName =
            std::ranges::all_of(name, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; });
        if (isName && (name.starts_with("SLURM_STEP") || name.starts_with("PMIX_SERVER_URI")))
            names.push_back(name);
    }
    return names;
}

} // namespace sortie::agent
