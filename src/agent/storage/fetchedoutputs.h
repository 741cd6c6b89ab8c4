#pragma once

#include "agent/job/jobfolder.h"
#include "protocol/manifest.h"

#include <cstdint>

/// The machine's copy of outputs that a client has fetched. Nothing deletes it unless the user asks.
namespace sortie::agent {

/// The size of those of a finished job's outputs that are still in its folder.
std::uint64_t bytesOfOutputs(const JobFolder &job);

/// Deletes each output that has the path and the contents of one in `fetched`, and returns the bytes freed.
/// The job's log, its code and its other files stay.
std::uint64_t dropOutputs(const JobFolder &job, const protocol::Manifest &fetched);

} // namespace sortie::agent
