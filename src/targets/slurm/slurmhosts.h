#pragma once

#include "jobs/context.h"
#include "targets/hostid.h"
#include "targets/slurm/target.h"
#include "targets/slurm/login.h"

/// Hosts that are the login nodes of Slurm clusters.
namespace sortie::jobs {

Result<slurm::Login> loginTo(Context &context, const QString &host, Asking asking,
                             const std::stop_token &stop);

/// The agent's folder on the host, as last seen.
store::Read<QString> agentFolderOn(const store::Store &store, const QString &host);

} // namespace sortie::jobs
