#include "platform/lock.h"
#include "base/phrase.h"

#include <cerrno>
#include <fcntl.h>
#include <sys/file.h>

namespace sortie {

Result<Fd> tryLock(const std::string &path, LockMode mode)
{
    SORTIE_LET(file, openFile(path, O_RDWR | O_CREAT));
    if (::flock(file.get(), (mode == LockMode::Shared ? LOCK_SH : LOCK_EX) | LOCK_NB) == 0)
        return std::move(file);
    if (errno == EWOULDBLOCK)
        return Error{ErrorCode::Busy, phrase("%1 is in use.", path)};
    return systemError(phrase("lock %1", path));
}

bool isLocked(const std::string &path)
{
    const auto file = openFile(path, O_RDONLY);
    return file && ::flock(file->get(), LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

Fd holdFolder(const std::string &path)
{
    Fd folder(::open(path.empty() ? "." : path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    while (folder && ::flock(folder.get(), LOCK_EX) != 0 && errno == EINTR) {
    }
    return folder;
}

void shareLock(const Fd &lock)
{
    ::flock(lock.get(), LOCK_SH);
}

bool tryLockOpenFile(const Fd &file)
{
    return ::flock(file.get(), LOCK_EX | LOCK_NB) == 0;
}

} // namespace sortie
