#pragma once

#include "cli/command.h"
#include "jobs/follow.h"
#include "workflows/proposal.h"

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

/// Prints the review, asks what must be asked, and launches. Returns the id of the job or sweep.
Result<QString> askAndLaunch(
    jobs::Context &context, core::LaunchRequest request, const Arguments &arguments,
    const std::function<void(std::string_view)> &onOutput = [](std::string_view) {});

/// The same for one job, whose plan it prints first. With --detach it prints the id; else it attaches.
Result<store::Job> launchPlan(jobs::Context &context, core::Plan plan, const QString &target,
                              const Arguments &arguments);

} // namespace sortie::cli
