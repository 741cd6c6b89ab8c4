#pragma once

#include "jobs/supervision.h"

namespace sortie::core {

/// Does the tasks until none has work left, and waits for a store that cannot be opened. It returns at once
/// if another process is doing them.
Result<void> supervise(const std::stop_token &stop);

} // namespace sortie::core
