#pragma once

#include "jobs/context.h"
#include "plan/placement.h"

namespace sortie::core {

/// Parses the launch's target, once for all that follows: it notes its capabilities, and its kind in each
/// node.
Result<std::unique_ptr<Placement>> placementFor(jobs::Context &context, Launch &launch);
/// For finding out early that the text names no target.
Result<std::unique_ptr<Placement>> placementFor(jobs::Context &context, const QString &target);

/// What --dry-run prints.
Result<QString> preview(jobs::Context &context, const Plan &plan, const QString &target);

} // namespace sortie::core
