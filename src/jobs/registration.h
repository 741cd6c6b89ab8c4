#pragma once

#include "jobs/context.h"

/// From a finished job to a model version.
namespace sortie::jobs {

/// It succeeded, which means that its test passed, and left outputs.
bool mayMakeVersion(const store::Job &job);

/// Copies what the agent found out about such a job's packages, unless that is here.
Result<void> fetchOrigin(link::AgentLink &agent, const store::Job &job, const std::stop_token &stop);

/// Makes the version of a job whose outputs are here, if they hold a model and it was not made before.
/// fetchOutputs() does this.
Result<void> registerVersion(Context &context, const store::Job &job, const std::stop_token &stop);

/// The same for a job whose outputs may first have to be fetched. It fails with TooLarge if they are fetched
/// only on demand.
Result<void> ensureVersion(Context &context, const store::Job &job, Asking asking,
                           const std::stop_token &stop);

/// What to ask before the job is deleted, which its version outlives.
store::Read<QString> removalQuestion(const store::Store &store, const store::Job &job);

/// Makes the versions of jobs that ended while nobody was watching. Returns a sentence for each that must
/// wait.
QStringList catchUpVersions(Context &context, Asking asking, const std::stop_token &stop);

} // namespace sortie::jobs
