#pragma once

#include "jobs/context.h"

#include <stop_token>

/// What a provider adds to the story of a job on its machine.
namespace sortie::jobs {

/// A failure on a rented machine is put to the provider before the script is blamed for it.
Result<protocol::JobStatus> withProvidersWord(Context &context, const store::Job &job,
                                              protocol::JobStatus status, const std::stop_token &stop);

/// For a job whose target is Gone. It ends the job, by its record in a bucket if there is one, unless the
/// journal is on a kept disk: then it returns `gone`.
Result<void> settleGoneJob(Context &context, const store::Job &job, const Error &gone,
                           const std::stop_token &stop);

/// Makes the files in a folder on this computer the outputs of a job that lost its machine.
Result<void> adoptAsOutputs(const store::Store &store, const store::Job &job, const QString &folder);

} // namespace sortie::jobs
