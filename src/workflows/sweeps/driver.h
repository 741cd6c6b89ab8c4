#pragma once

#include "jobs/context.h"

namespace sortie::core {

/// The supervisor's task for sweeps. It launches and follows their trials, and returns once none is under
/// way. All that it knows is in the store, so a new supervisor goes on where a killed one was.
Result<bool> driveSweeps(jobs::Context &context, const std::stop_token &stop);

} // namespace sortie::core
