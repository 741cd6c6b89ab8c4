#pragma once

#include "platform/fd.h"

/// What POSIX lacks, and each system does in its own way.
namespace sortie {

/// A file with no name, which never reaches a disk.
Fd makeMemoryFile();

/// No child process inherits it. It is empty if nobody is waiting.
Fd acceptConnection(const Fd &listener);

} // namespace sortie
