#pragma once

#include "platform/process.h"

#include <cstdint>

/// What the agent itself asks of Slurm.
namespace sortie::agent {

enum class SlurmJob {
    There, ///< Waiting, running or suspended.
    Ended,
    Forgotten, ///< It ended some minutes ago, or is another cluster's.
    Unknown,   ///< Slurm does not answer, or is still ending it.
};

SlurmJob askSlurmAbout(std::uint64_t job);

/// `time` is as in "now+10minutes".
Result<void> setSlurmStart(std::uint64_t job, const std::string &time);

/// The variables by which Lightning, Accelerate, JAX and MPI take a process for one of several that Slurm has
/// started. Those that describe the allocation, which srun and mpirun need, are not among them.
std::vector<std::string> slurmTaskVariables(const Variables &variables);

} // namespace sortie::agent
