#pragma once

#include "jobs/registration.h"

namespace sortie::jobs {

/// registerVersion() for a job whose outputs may first have to be fetched. It fails with TooLarge if they are
/// fetched only on demand.
Result<void> ensureVersion(Context &context, const store::Job &job, Asking asking,
                           const std::stop_token &stop);

/// Makes the versions of jobs that ended while nobody was watching. Returns a sentence for each that must
/// wait.
QStringList catchUpVersions(Context &context, Asking asking, const std::stop_token &stop);

} // namespace sortie::jobs
