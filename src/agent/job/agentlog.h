#pragma once

#include "agent/job/jobfolder.h"
#include "base/log.h"

/// What the agent itself does and meets. A job's runner logs beside its journal, and the rest of the agent
/// in its home.
namespace sortie::agent {

/// From here on, this process logs to "agent.log" in the folder. Debug lines are dropped.
void startLog(const std::string &folder);

/// For an update of a job that has no runner to log it.
void logForJob(const JobFolder &job, LogLevel level, std::string_view text);

/// The end of the logs of the job, of its latest replicas and of the machine.
std::string readLog(const Home &home, const JobFolder &job);

} // namespace sortie::agent
