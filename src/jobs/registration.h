#pragma once

#include "jobs/context.h"
#include "jobs/origin.h"

/// From a finished job to a model version.
namespace sortie::jobs {

store::Read<bool> awaitsVersion(const store::Store &store, const store::Job &job);

/// Makes the version of a job whose outputs are here, if they hold a model and it was not made before.
/// fetchOutputs() does this.
Result<void> registerVersion(Context &context, const store::Job &job, const std::stop_token &stop);

/// What to ask before the job is deleted, which its version outlives.
store::Read<QString> removalQuestion(const store::Store &store, const store::Job &job);

} // namespace sortie::jobs
