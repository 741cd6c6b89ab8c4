#pragma once

#include "jobs/context.h"

namespace sortie::jobs {

/// Asks the job to stop, in any state; it ends a moment later. If its machine cannot be reached, this fails,
/// and the next client that follows the job delivers the request.
Result<void> cancel(Context &context, const store::Job &job, const std::stop_token &stop);

/// Deletes a finished job here and on its machine. `evenIfUnreachable` leaves the machine's part behind if it
/// must.
Result<void> remove(Context &context, const store::Job &job, bool evenIfUnreachable,
                    const std::stop_token &stop);

} // namespace sortie::jobs
