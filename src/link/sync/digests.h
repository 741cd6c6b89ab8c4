#pragma once

#include "link/sync/scan.h"

struct stat;

namespace sortie::link {

/// Changes whenever the file does: no program can set the change time.
Digest stampOf(const struct stat &status);

/// Brings each file's size, time and digest up to date. Only files that changed since the last call are read.
Result<void> addDigests(Scan &scan, const std::stop_token &stop);

} // namespace sortie::link
