#pragma once

#include "platform/fd.h"

/// Locks between processes. The kernel drops one when its holder dies, so a crash or a reboot leaves none
/// behind.
namespace sortie {

enum class LockMode { Exclusive, Shared };

/// Makes the file if need be, and never waits: fails with Busy. Closing the descriptor unlocks.
Result<Fd> tryLock(const std::string &path, LockMode mode = LockMode::Exclusive);

/// Whether someone holds an exclusive lock.
bool isLocked(const std::string &path);

} // namespace sortie
