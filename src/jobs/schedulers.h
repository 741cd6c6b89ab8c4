#pragma once

#include "jobs/context.h"
#include "plan/scheduler.h"

namespace sortie::jobs {

/// The scheduler behind a target. One is made for each question, and is given only leads: a job on several
/// nodes is one entry. Leave an ended entry's reason empty where the job's own program ended, whatever its
/// exit status, and use "vanished" for a job of which nothing is known.
Result<std::unique_ptr<backends::Scheduler>> schedulerFor(Context &context, const QString &target);

/// Takes a leader's job out of its queue, if it has one.
Result<void> withdraw(Context &context, const store::Job &job, const std::stop_token &stop);

} // namespace sortie::jobs
