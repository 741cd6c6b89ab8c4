#pragma once

#include "platform/fd.h"

#include <cerrno>
#include <fcntl.h>
#include <sys/file.h>

namespace sortie {

/// Waits for the folder's other holders, and leaves no file in it. Where folders cannot be locked, as on NFS,
/// it holds nothing.
inline Fd holdFolder(const std::string &path)
{
    Fd folder(::open(path.empty() ? "." : path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    while (folder && ::flock(folder.get(), LOCK_EX) != 0 && errno == EINTR) {
    }
    return folder;
}

} // namespace sortie
