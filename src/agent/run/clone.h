#pragma once

#include "agent/steps/jobshell.h"

namespace sortie::agent {

/// The step that fills the workspace from the job's repository. A login among the `credentials` reaches git
/// in that step's variables alone, and is offered to no other server.
Result<ProcessSpec> cloneCommand(const JobShell &shell, const protocol::JobRequest &request,
                                 const Variables &credentials);

/// The same from a clone that the login node has made.
Result<ProcessSpec> copyCloneCommand(const JobShell &shell, const std::string &clone);

} // namespace sortie::agent
