#pragma once

#include "jobs/context.h"

namespace sortie::targets {

/// A partition, which is reached through its login node, or the node on which one job is running.
std::unique_ptr<jobs::Target> makeSlurmTarget(jobs::Context &context, const TargetId &id);

inline constexpr jobs::Capabilities slurmCapabilities{
    .queued = true, .multiNode = true, .limitsTime = true, .previewFile = "job.sbatch"};

} // namespace sortie::targets
