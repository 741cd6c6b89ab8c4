#pragma once

#include "jobs/context.h"

/// A pre-empted job goes on as a new job, from the last checkpoint that reached this computer.
namespace sortie::core {

/// A supervisor task: copies the checkpoints of such jobs while they run.
Result<bool> keepCheckpoints(jobs::Context &context, const std::stop_token &stop);
/// A supervisor task: launches the next attempts.
Result<bool> retryJobs(jobs::Context &context, const std::stop_token &stop);

/// Whether a further attempt has been launched after this job, or will be.
bool isRetried(const store::Job &job);
/// For a job that has ended: the id of the attempt after it, or an empty one if there is none. Absent while
/// that is still open.
store::Read<std::optional<QString>> attemptAfter(const store::Store &store, const store::Job &job);
/// Waits until the attempt after a job that isRetried() is in the store. Fails if none could be launched.
Result<store::Job> awaitNextAttempt(const store::Store &store, const store::Job &job,
                                    const std::stop_token &stop);

} // namespace sortie::core
