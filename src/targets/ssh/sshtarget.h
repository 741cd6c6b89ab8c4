#pragma once

#include "jobs/context.h"

namespace sortie::targets {

/// A machine of the user's that has an SSH server.
std::unique_ptr<jobs::Target> makeSshTarget(jobs::Context &context, const TargetId &id);

} // namespace sortie::targets
