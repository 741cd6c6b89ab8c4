#pragma once

#include "platform/fd.h"

#include <functional>
#include <optional>

/// Carries the locks of lock.h between machines that share a folder. There, flock() may hold on one machine
/// only (GPFS, BeeGFS, Lustre with localflock, NFS with nolock) or be missing (Lustre with noflock).
///
/// Each holder also makes a file of its own, its lease, and then looks for those of others: of two that come
/// at once, at least one sees the other. It touches the file every few seconds. A lease is void once its
/// process is known to be gone, or has stayed silent for a minute after it was first doubted.
namespace sortie {

struct LeaseSettings {
    /// The locks below it get leases, in its folder "locks". That is made by the first machine that sees the
    /// root on a network, and so also binds a file server that sees it on a disk.
    std::string root;
    /// A number by which others can ask after this process, such as that of a scheduler's job; 0 for none.
    std::uint64_t voucher = 0;
    /// Whether a silent holder with that number is still there, as a suspended one is. Nothing if unknown.
    std::function<std::optional<bool>(std::uint64_t voucher)> isThere;
};

/// Call it before there are other threads.
void useLeases(LeaseSettings settings);

/// Whether the lock at this path needs a lease.
bool needsLease(const std::string &path);
/// For a file system that proves to have no flock(). Returns needsLease().
bool requireLease(const std::string &path);
/// Whether that has happened.
bool hasOnlyLeases();

/// Gives the open lock file a lease for as long as it is open. Fails with Busy.
Result<void> tryLease(const Fd &lock, const std::string &path, bool isShared);
/// For an exclusive lock that was inherited from a process that still holds it.
void inheritLease(const Fd &lock, const std::string &path);
void shareLease(const Fd &lock);
bool isLeasedExclusively(const std::string &path);

/// Whether this process was silent for so long that another has taken one of its locks.
bool hasLostLease();

} // namespace sortie
