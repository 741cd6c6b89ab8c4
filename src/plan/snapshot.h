#pragma once

#include "plan/plan.h"

/// A project as it was at a launch, for launches that follow with nobody watching: retries and a sweep's
/// trials.
namespace sortie::core {

/// Copies the plan's spec and workspace into `folder`. Inputs are not copied.
Result<void> saveSnapshot(const Plan &plan, const QString &folder);

/// A plan of the project at `specPath` with the spec and files in `folder`.
Result<Plan> planSnapshot(const QString &folder, const QString &specPath, const spec::ParamValues &params,
                          const std::stop_token &stop);

} // namespace sortie::core
