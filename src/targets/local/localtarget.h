#pragma once

#include "jobs/context.h"

namespace sortie::targets {

/// This computer.
std::unique_ptr<jobs::Target> makeLocalTarget(jobs::Context &context, const TargetId &id);

} // namespace sortie::targets
