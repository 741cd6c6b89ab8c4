#pragma once

#include "platform/fd.h"

#include <functional>
#include <string>
#include <sys/types.h>
#include <vector>

namespace sortie::agent {

/// All living processes below this one. A runner adopts orphans, so this includes those that made themselves
/// daemons.
std::vector<pid_t> descendants();
void signalDescendants(int number);

/// Collects the children that have ended, and tells `onExit` of each. Returns whether any child is left.
bool collectChildren(const std::function<void(pid_t child, int exitCode)> &onExit);

/// Blocks these signals, and gives a descriptor to read them from.
Fd catchSignals(std::initializer_list<int> numbers);

/// Ends the runner's wait for its processes, from another thread.
void wakeRunner();

/// Processes that inherited a job's SORTIE_JOB_ID, for when its runner is gone.
std::vector<pid_t> processesOfJob(const std::string &id);

} // namespace sortie::agent
