#pragma once

#include "agent/steps/jobshell.h"

namespace sortie::agent {

/// Fits a service to this machine: gives its shell the model and the device, and returns the environment that
/// has the version's packages in the build for that device.
protocol::EnvironmentRequest fitService(const Home &home, const protocol::JobRequest &request,
                                        JobShell &shell);

} // namespace sortie::agent
