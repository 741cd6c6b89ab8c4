#pragma once

#include "jobs/context.h"
#include "plan/placement.h"

namespace sortie::core {

/// The review on a machine that is there already. It asks only what the plan gives cause to ask.
Result<Review> reviewMachine(jobs::Context &context, const Plan &plan, const spec::Resources &wanted,
                             const QString &target, const std::stop_token &stop);

/// For Review::environment.
QString describeEnvironment(const Plan &plan, bool ready);

} // namespace sortie::core
