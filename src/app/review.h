#pragma once

#include "app/plan.h"
#include "jobs/context.h"

namespace sortie::app {

/// What the user should know about a plan on one machine. None of it stops a launch.
struct Review {
    /// Whether the job's Python must first be downloaded, and how much that is. Empty if it has no
    /// environment.
    QString environment;
    bool downloadsEnvironment = false;
    QStringList warnings;
};

/// Asks the machine only what the plan gives cause to ask.
Result<Review> review(jobs::Context &context, const Plan &plan, const QString &target,
                      const std::stop_token &stop);

} // namespace sortie::app
