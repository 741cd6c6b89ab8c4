#include "platform/lock.h"
#include "base/phrase.h"
#include "platform/lease.h"

#include <cerrno>
#include <chrono>
#include <fcntl.h>
#include <sys/file.h>
#include <thread>

namespace sortie {

static bool lacksFlock(int error)
{
    return error == ENOSYS || error == ENOLCK || error == EOPNOTSUPP;
}

Result<Fd> tryLock(const std::string &path, LockMode mode)
{
    SORTIE_LET(file, openFile(path, O_RDWR | O_CREAT));
    const bool isShared = mode == LockMode::Shared;
    if (::flock(file.get(), (isShared ? LOCK_SH : LOCK_EX) | LOCK_NB) != 0) {
        if (errno == EWOULDBLOCK)
            return Error{ErrorCode::Busy, phrase("%1 is in use.", path)};
        if (!lacksFlock(errno) || !requireLease(path))
            return systemError(phrase("lock %1", path));
    }
    if (needsLease(path))
        SORTIE_TRY(tryLease(file, path, isShared));
    return std::move(file);
}

bool isLocked(const std::string &path)
{
    Result<Fd> file = openFile(path, O_RDONLY);
    if (!file)
        return false;
    if (::flock(file->get(), LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return true;
    file->close(); // For as long as it is held, it keeps others out.
    return isLeasedExclusively(path);
}

Fd holdFolder(const std::string &path)
{
    Fd folder(::open(path.empty() ? "." : path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    while (folder && ::flock(folder.get(), LOCK_EX) != 0 && errno == EINTR) {
    }
    for (; folder && needsLease(path); std::this_thread::sleep_for(std::chrono::milliseconds(50))) {
        if (const Result<void> lease = tryLease(folder, path, false);
            lease || lease.error().code != ErrorCode::Busy)
            break;
    }
    return folder;
}

void shareLock(const Fd &lock)
{
    ::flock(lock.get(), LOCK_SH);
    shareLease(lock);
}

bool tryLockOpenFile(const Fd &file)
{
    return ::flock(file.get(), LOCK_EX | LOCK_NB) == 0;
}

} // namespace sortie
