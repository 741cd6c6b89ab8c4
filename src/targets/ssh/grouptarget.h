#pragma once

#include "jobs/context.h"

namespace sortie::targets {

/// A group's name, or hosts with commas between them.
std::unique_ptr<jobs::Target> makeGroupTarget(jobs::Context &context, const TargetId &id);

} // namespace sortie::targets
