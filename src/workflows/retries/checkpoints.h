#pragma once

#include "jobs/context.h"
#include "plan/plan.h"

/// This computer's copies of the checkpoints of a job that may be pre-empted. A copy is known by the path
/// that the trainer is to be given: see protocol::ResumePoint.
namespace sortie::core {

/// Downloads the job's newest checkpoint, unless it is `kept` already. Empty if there is nothing new.
Result<QString> fetchCheckpoint(jobs::Context &context, const store::Job &job, const QString &kept,
                                const std::stop_token &stop);
/// While this computer was off, checkpoints may have gone on reaching the job's bucket. Empty if none is
/// newer.
QString newerCheckpointInBucket(const store::Job &job, const QString &kept, const std::stop_token &stop);

/// The folder that holds all of the copy's files and no others; empty for a lone file elsewhere.
QString folderOfCheckpoint(const QString &checkpoint);

/// Makes it an input of the next attempt, and its SORTIE_RESUME. `store` is the input's place on the machine.
Result<void> addCheckpoint(Plan &plan, const QString &checkpoint, const std::string &store,
                           const std::stop_token &stop);

} // namespace sortie::core
