#pragma once

#include "agent/job/jobfolder.h"
#include "base/fd.h"

/// A deployment's version on Kubernetes. Each start of one of its containers is a replica: a job of its own,
/// "ID.r1" and so on, that no client knows of. Whoever reads the version's journal first brings it up to date
/// from theirs, so no replica leads and any may vanish.
namespace sortie::agent {

bool hasReplicas(const JobFolder &job);

/// The first process of a Deployment's container. Returns the exit status.
int runReplica(const Home &home, const std::string &id);

/// Copies the replicas' new output to the job's log, and writes the status that they add up to. `wait` is
/// the cluster's reason for a pod that is missing.
protocol::JobStatus gatherReplicas(const JobFolder &job, const std::string &wait);

/// Connects to the healthy replicas in turn.
Result<Fd> enterReplica(const JobFolder &job);

/// With those that have ended.
std::vector<JobFolder> replicasOf(const JobFolder &job);

} // namespace sortie::agent
