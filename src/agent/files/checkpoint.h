#pragma once

#include "agent/job/jobfolder.h"
#include "protocol/guard.h"

namespace sortie::agent {

/// Copies the newest whole checkpoint that the job has written to beside its outputs. With none that is
/// newer, the earlier copy stands.
Result<protocol::Checkpoint> saveCheckpoint(const JobFolder &job);
/// The encoded manifest of that copy, which is the body of the answer to SaveCheckpoint.
std::string filesOfCheckpoint(const JobFolder &job, const protocol::Checkpoint &checkpoint);

} // namespace sortie::agent
