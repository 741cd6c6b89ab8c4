#pragma once

#include "platform/fd.h"

/// Locks between processes. The kernel drops one when its holder dies, so a crash or a reboot leaves none
/// behind. In a folder that machines share, lease.h carries them from one to the other.
namespace sortie {

enum class LockMode { Exclusive, Shared };

/// Makes the file if need be, and never waits: fails with Busy. Closing the descriptor unlocks.
Result<Fd> tryLock(const std::string &path, LockMode mode = LockMode::Exclusive);

/// Whether someone holds an exclusive lock.
bool isLocked(const std::string &path);

/// Waits for the folder's other holders, and leaves no file in it. Where folders cannot be locked, as on NFS,
/// it holds nothing.
Fd holdFolder(const std::string &path);

/// Lets others share a lock that tryLock() gave.
void shareLock(const Fd &lock);

/// Locks a file that is open, unless someone else has.
bool tryLockOpenFile(const Fd &file);

} // namespace sortie
