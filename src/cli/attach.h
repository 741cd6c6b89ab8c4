#pragma once

#include "cli/command.h"
#include "jobs/follow.h"
#include "plan/plan.h"

namespace sortie::cli {

/// Prints a job's output from its first byte. With `keepStdoutClean` it goes to standard error.
Result<store::Job> printOutput(jobs::Context &context, const store::Job &job, jobs::Following::Until until,
                               bool keepStdoutClean, std::uint64_t shown = 0);

/// Follows a job to its end, prints how it went and fetches its outputs. Fails when the job does.
/// The first `shown` bytes of its output have been printed already.
Result<void> attach(jobs::Context &context, const store::Job &job, const Arguments &arguments,
                    std::uint64_t shown = 0);

/// The job as it is now or, with a warning, as it was last seen.
store::Job refreshed(jobs::Context &context, const store::Job &job, bool statusOnly);

/// Says what will happen, asks what must be asked, and launches. With --detach it prints the id; else it
/// attaches.
Result<store::Job> launchPlan(jobs::Context &context, app::Plan plan, const QString &target,
                              const Arguments &arguments);

} // namespace sortie::cli
