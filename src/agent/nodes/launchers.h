#pragma once

#include "agent/nodes/gang.h"
#include "platform/process.h"

/// The variables from which torchrun and other launchers learn how to start.
namespace sortie::agent {

/// For every step. `gpus` is how many the node was given.
Variables ownVariables(const protocol::JobRequest &request, int gpus);

/// For the run step of a job on several nodes.
Variables meetingVariables(const protocol::JobRequest &request, const Meeting &meeting);

} // namespace sortie::agent
