#pragma once

#include "link/agentlink.h"
#include "store/records.h"

namespace sortie::jobs {

/// It succeeded, which means that its test passed, and left outputs.
bool mayMakeVersion(const store::Job &job);

/// Copies what the agent found out about such a job's packages, unless that is here.
Result<void> fetchOrigin(link::AgentLink &agent, const store::Job &job, const std::stop_token &stop);

} // namespace sortie::jobs
