#pragma once

#include "jobs/context.h"
#include "plan/placement.h"

namespace sortie::core {

/// Sends the plan's files to each of the nodes' machines, once for nodes that share one, and notes the
/// manifests in the nodes' requests. The plan must have its digests.
Result<void> stageFiles(jobs::Context &context, Launch &launch, const link::Transfer &transfer);

} // namespace sortie::core
