#pragma once

#include <string>
#include <sys/types.h>
#include <vector>

namespace sortie::agent {

/// All living processes below this one. A runner adopts orphans, so this includes those that made themselves
/// daemons.
std::vector<pid_t> descendants();

/// Processes that inherited a job's SORTIE_JOB_ID, for when its runner is gone.
std::vector<pid_t> processesOfJob(const std::string &id);

} // namespace sortie::agent
