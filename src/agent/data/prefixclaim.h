#pragma once

#include "agent/data/crew.h"

namespace sortie::agent {

/// Whether the job may upload straight below the prefix: it held nothing, and no other job was first.
///
/// The claim is an empty object that only one job can create. It covers the time until the job's outputs are
/// there to be seen. The job's other nodes and later attempts get the same answer.
Result<bool> claimPrefix(Crew &crew, const protocol::BucketAddress &prefix,
                         const protocol::JobRequest &request);

void releasePrefix(Crew &crew, const protocol::BucketAddress &prefix);

} // namespace sortie::agent
