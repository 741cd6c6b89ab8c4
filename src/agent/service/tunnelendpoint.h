#pragma once

#include "agent/job/jobfolder.h"
#include "agent/service/gateway.h"

/// How a client's tunnel gets from `sortie-agent serve` to a job's service.
namespace sortie::agent {

/// Tells that agent where the service is. A Slurm node is another machine, shared with other users, so there
/// the gateway gets a second port, which admits only those who can read the job's folder. Its socket is
/// returned.
Result<Fd> openTunnelEndpoint(const JobFolder &job, const protocol::JobRequest &request, Gateway &gateway);

/// Fails with NotFound unless the job is serving.
Result<Fd> connectToTunnelEndpoint(const JobFolder &job);

/// Connects to the healthy replicas in turn.
Result<Fd> enterReplica(const JobFolder &job);

} // namespace sortie::agent
