#include "support/locks.h"

#include "base/wait.h"
#include "platform/files.h"
#include "platform/lock.h"
#include "support/text.h"

namespace sortie {

Result<Fd> awaitLock(const std::string &path, const std::stop_token &stop,
                     const std::function<void()> &onLongWait)
{
    using namespace std::chrono_literals;
    constexpr auto pause = 20ms;
    SORTIE_TRY(makeFolders(parentOf(path)));
    for (auto waited = 0ms;; waited += pause) {
        if (Result<Fd> lock = tryLock(path); lock || lock.error().code != ErrorCode::Busy)
            return lock;
        if (waited == 500ms)
            onLongWait();
        if (!sleepFor(pause, stop))
            return cancelledError();
    }
}

} // namespace sortie
