#pragma once

#include "agent/job/jobfolder.h"

/// A deployment's version on Kubernetes. Each start of one of its containers is a replica: a job of its own,
/// "ID.r1" and so on, that no client knows of. Whoever reads the version's journal first brings it up to date
/// from theirs, so no replica leads and any may vanish.
namespace sortie::agent {

/// The status of the replica that ended the version for all. Each one's "cancel" is a link to it.
inline constexpr const char *verdictFile = "verdict.json";

bool hasReplicas(const JobFolder &job);

/// Copies the replicas' new output to the job's log, and writes the status that they add up to. `wait` is
/// the cluster's reason for a pod that is missing.
protocol::JobStatus gatherReplicas(const JobFolder &job, const Message &wait);

/// Those that live, the healthy ones first. Each call begins with another.
std::vector<JobFolder> replicasInTurn(const JobFolder &job);

} // namespace sortie::agent
