#pragma once

#include "agent/steps/jobshell.h"
#include "agent/steps/processmonitor.h"

namespace sortie::agent {

/// Runs a deployment's run step for as long as the job lasts: checks its health, gives it the deployment's
/// port once it is healthy, and starts it again when it ends or hangs. One that ends before it was ever
/// healthy fails the job.
Ending monitorService(const JobFolder &job, const protocol::JobRequest &request,
                      const protocol::StepRequest &step, JobShell &shell, Journal &journal,
                      ProcessMonitor &processMonitor);

} // namespace sortie::agent
