#pragma once

#include "link/bootstrap.h"
#include "link/pipe.h"

/// The agent on this computer.
namespace sortie::link {

Result<std::unique_ptr<Pipe>> openLocalPipe();
AgentSetup localAgentSetup();

} // namespace sortie::link
