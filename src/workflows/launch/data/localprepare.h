#pragma once

#include "jobs/context.h"
#include "plan/placement.h"
#include "protocol/storage.h"

/// A prepare step with "where: local". Its output is the start of the job's log: it is written to this
/// computer's copy, and the machine is sent the same bytes to begin its own with.
namespace sortie::core {

/// Whether what the plan's step creates exists, and was made by a success with all that it uses as it is now.
Result<bool> isPrepared(const Plan &plan, const protocol::StorageAccess &access, const std::stop_token &stop);

/// Runs the step unless isPrepared(), and says whether it ran. While `inUse` is open, no other launch
/// prepares other data in its place.
Result<bool> prepareHere(const Launch &launch, Fd &inUse,
                         const std::function<void(std::string_view)> &onOutput);

/// The paths in the project that the step has written to, beside what it creates.
std::set<std::string> writtenByPrepare(const Plan &plan);

/// What the step wrote to the log of a job that has not started.
std::string logBeforeStart(const std::string &jobId);

} // namespace sortie::core
