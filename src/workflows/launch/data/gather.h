#pragma once

#include "jobs/context.h"
#include "plan/placement.h"

namespace sortie::core {

/// Gets what must be on this computer before a machine is asked for: what a local prepare step makes, and
/// earlier jobs' outputs. `plan` is the launch's own. Afterwards it and the nodes have plain local inputs,
/// and no local step. `isPreparing` is left true by a failure of the step. What it made stays as it is while
/// `inUse` is open.
Result<void> gatherData(jobs::Context &context, Plan &plan, Launch &launch,
                        const std::function<void(std::string_view)> &onOutput, bool &isPreparing, Fd &inUse);

} // namespace sortie::core
