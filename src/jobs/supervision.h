#pragma once

#include "jobs/context.h"

namespace sortie::app {

/// Work that needs this computer while no window is open: a retry, a sweep's next trial, releasing a machine.
/// One call makes one pass over the store, and returns whether there will be more to do. It keeps nothing
/// between passes, so that a kill at any point loses nothing. The list of tasks is in supervise.cpp.
using SupervisorTask = bool (*)(jobs::Context &context, const std::stop_token &stop);

/// Starts a detached "sortie supervise" unless one is running. Call it after storing work for a task.
void ensureSupervisor();

/// Does the tasks until none has work left. It returns at once if another process is doing them.
Result<void> supervise(jobs::Context &context, const std::stop_token &stop);
/// The same for other tasks than Sortie's own.
Result<void> supervise(jobs::Context &context, const std::vector<SupervisorTask> &list,
                       const std::stop_token &stop);

} // namespace sortie::app
