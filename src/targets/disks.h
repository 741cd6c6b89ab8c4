#pragma once

#include "jobs/context.h"

namespace sortie::targets {

/// Whom to ask about the files that Sortie keeps for a target: each host of a group, the login node of a
/// partition, or the target itself. There is nobody in a namespace with no volume, where connecting would
/// make one.
Result<QList<TargetId>> disksOf(jobs::Context &context, const TargetId &id, const std::stop_token &stop);

} // namespace sortie::targets
