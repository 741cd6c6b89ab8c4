#pragma once

#include "jobs/context.h"
#include "plan/plan.h"
#include "workflows/launch/preview.h"

namespace sortie::core {

/// The review on any target.
Result<Review> review(jobs::Context &context, const Plan &plan, const QString &target,
                      const std::stop_token &stop);

} // namespace sortie::core
