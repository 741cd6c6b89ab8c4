#pragma once

#include "jobs/context.h"

namespace sortie::targets {

/// A rented machine, or a cloud at which one is yet to be rented.
std::unique_ptr<jobs::Target> makeRentedTarget(jobs::Context &context, const TargetId &id);

} // namespace sortie::targets
