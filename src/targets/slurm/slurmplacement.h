#pragma once

#include "jobs/context.h"
#include "plan/placement.h"

namespace sortie::core {

/// A Slurm cluster. The job is staged in the folder that its nodes share and then queued, so that it starts
/// with no client there.
Result<std::unique_ptr<Placement>> makeSlurmPlacement(jobs::Context &context, const QString &target);

} // namespace sortie::core
