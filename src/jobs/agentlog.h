#pragma once

#include "jobs/context.h"

/// What a job's agent logged about its own work, as opposed to the job's output.
namespace sortie::jobs {

/// Keeps a copy on this computer, for when the machine is gone.
Result<std::string> fetchAgentLog(link::AgentLink &agent, const QString &id, const std::stop_token &stop);

/// From the job's machine or, where that cannot give it, from the copy.
Result<QString> agentLog(Context &context, const store::Job &job, const std::stop_token &stop);

} // namespace sortie::jobs
