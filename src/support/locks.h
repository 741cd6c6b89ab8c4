#pragma once

#include "platform/fd.h"

#include <functional>

namespace sortie {

/// Waits for another process, or thread, to let go of the lock. It makes the lock's folder.
/// `onLongWait` is called once, if the wait is long enough for a user to notice.
Result<Fd> awaitLock(
    const std::string &path, const std::stop_token &stop, const std::function<void()> &onLongWait = [] {});

} // namespace sortie
