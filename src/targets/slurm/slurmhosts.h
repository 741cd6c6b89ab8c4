#pragma once

#include "jobs/context.h"
#include "plan/target.h"
#include "targets/slurm/inventory.h"
#include "targets/slurm/target.h"

/// Hosts that are the login nodes of Slurm clusters.
namespace sortie::jobs {

Result<slurm::Login> loginTo(Context &context, const QString &host, Asking asking,
                             const std::stop_token &stop);

/// For a target that names a job: its pipe leads through the login node to that job's node.
Result<std::unique_ptr<backends::Backend>> nodeBackend(Context &context, const slurm::Target &target,
                                                       Asking asking);

/// The agent's folder on the host, as last seen.
store::Read<QString> agentFolderOn(const store::Store &store, const QString &host);

} // namespace sortie::jobs
