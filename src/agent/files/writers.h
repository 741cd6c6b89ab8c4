#pragma once

#include "platform/fd.h"

namespace sortie::agent {

/// Whether some process has the file open for writing. False where the file system cannot tell.
bool isBeingWritten(const Fd &file);

} // namespace sortie::agent
