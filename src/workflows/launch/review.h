#pragma once

#include "jobs/context.h"
#include "plan/plan.h"

namespace sortie::app {

/// What the user should know about a plan on one machine. Only `gpuRefusal` stops a launch.
struct Review {
    /// Whether the job's Python must first be downloaded, and how much that is. Empty if it has no
    /// environment.
    QString environment;
    bool downloadsEnvironment = false;
    QStringList warnings;
    bool lacksGpus = false; ///< Those that the spec asks for. A warning, or one of the next two, says so.
    QString gpuRefusal;
    QString gpuQuestion; ///< To be agreed to before the launch.
    /// What the job will run on, where that is not one machine that can be asked.
    QString machine;
    std::optional<CostEstimate> estimate;
    QStringList data; ///< What will be prepared, downloaded and uploaded, in sentences.
};

/// The review on a machine that is there already. It asks only what the plan gives cause to ask.
Result<Review> reviewMachine(jobs::Context &context, const Plan &plan, const spec::Resources &wanted,
                             const QString &target, const std::stop_token &stop);

/// For Review::environment.
QString describeEnvironment(const Plan &plan, bool ready);

/// The review on any target.
Result<Review> review(jobs::Context &context, const Plan &plan, const QString &target,
                      const std::stop_token &stop);

} // namespace sortie::app
