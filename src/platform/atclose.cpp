#include "platform/atclose.h"

#include <atomic>
#include <cerrno>
#include <map>
#include <mutex>

namespace sortie {

namespace {

struct Actions {
    std::mutex mutex;
    std::map<int, std::function<void()>> byDescriptor;
};

/// Null in most programs, and never destroyed.
std::atomic<Actions *> allActions = nullptr;

} // namespace

void atClose(int fd, std::function<void()> action)
{
    static auto *const actions = new Actions;
    allActions = actions;
    const std::scoped_lock lock(actions->mutex);
    actions->byDescriptor[fd] = std::move(action);
}

void runClosingAction(int fd)
{
    Actions *actions = allActions;
    if (!actions)
        return;
    const int number = errno; // The caller may be about to report it.
    std::unique_lock lock(actions->mutex);
    const auto action = actions->byDescriptor.extract(fd);
    lock.unlock();
    if (action)
        action.mapped()();
    errno = number;
}

} // namespace sortie
