#pragma once

#include "agent/steps/jobshell.h"
#include "protocol/service.h"

namespace sortie::agent {

/// Writes down the Python packages that a job ran with, for the version that its outputs will become.
Result<void> recordOrigin(const JobFolder &job, const protocol::JobRequest &request, const JobShell &shell);

/// Of the environment in that folder.
Result<std::vector<protocol::Package>> packagesIn(const std::string &environment);

} // namespace sortie::agent
