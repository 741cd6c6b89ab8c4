#pragma once

#include "jobs/context.h"

namespace sortie::core {

/// A SupervisorTask. It fetches the results of a pod that has no shared claim, and then frees the pod or its
/// own claim. It also removes a job's Secrets, or a deployment's pods, once that has ended.
Result<bool> reconcileClusters(jobs::Context &context, const std::stop_token &stop);

} // namespace sortie::core
