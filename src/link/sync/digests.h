#pragma once

#include "link/sync/scan.h"

namespace sortie::link {

/// Brings each file's size, time and digest up to date. Only files that changed since the last call are read.
Result<void> addDigests(Scan &scan, const std::stop_token &stop);

} // namespace sortie::link
