#include "jobs/supervision.h"

#include "base/wait.h"
#include "platform/files.h"
#include "platform/lock.h"
#include "platform/process.h"
#include "support/paths.h"
#include "targets/cloud/rentedmachines.h"
#include "targets/kubernetes/clustertask.h"
#include "workflows/deploy/deployments.h"
#include "workflows/retries/retries.h"
#include "workflows/sweeps/driver.h"

#include <thread>
#include <unistd.h>

namespace sortie::app {

using namespace std::chrono_literals;

namespace {

const std::vector<SupervisorTask> tasks{reconcileMachines, collectResults, keepCheckpoints,  retryJobs,
                                        driveSweeps,       finishRollouts, reconcileClusters};

std::string lockPath()
{
    return paths::data().toStdString() + "/supervise.lock";
}

/// Exists from a call for the supervisor until a pass begins, so that work which comes as it ends is not
/// missed.
std::string callPath()
{
    return paths::data().toStdString() + "/supervise.call";
}

/// Tells when no task has work: each has made a pass that found none, and no other can have made any since.
class Quiet {
public:
    explicit Quiet(std::size_t tasks) : m_idleIn(tasks, busy) {}

    /// Returns the present epoch, which ends whenever a task does work; nothing once all are quiet.
    std::optional<int> beginPass(std::size_t task)
    {
        const std::scoped_lock lock(m_mutex);
        if (isReached())
            return std::nullopt;
        m_idleIn[task] = busy;
        return m_epoch;
    }

    /// Returns whether all are quiet.
    bool endPass(std::size_t task, int begunIn, bool didWork)
    {
        const std::scoped_lock lock(m_mutex);
        m_epoch += int(didWork);
        m_idleIn[task] = begunIn;
        return isReached();
    }

private:
    static constexpr int busy = -1;

    [[nodiscard]] bool isReached() const
    {
        return std::ranges::count(m_idleIn, m_epoch) == std::ssize(m_idleIn);
    }

    std::mutex m_mutex;
    std::vector<int> m_idleIn;
    int m_epoch = 0;
};

/// Each task has a thread, since one that waits for a machine must not hold up another.
void runTasks(jobs::Context &context, const std::vector<SupervisorTask> &list, const std::stop_token &stop)
{
    Quiet quiet(list.size());
    std::stop_source done;
    const std::stop_callback forward(stop, [&] { done.request_stop(); });
    const auto repeat = [&](std::size_t task) {
        bool hadMore = false;
        for (auto epoch = quiet.beginPass(task); epoch; epoch = quiet.beginPass(task)) {
            const bool hasMore = list[task](context, stop);
            // A task's last act may have made work for another.
            if (quiet.endPass(task, *epoch, std::exchange(hadMore, hasMore) || hasMore))
                done.request_stop();
            if (!sleepFor(1s, done.get_token()))
                break;
        }
    };
    std::vector<std::jthread> threads;
    threads.reserve(list.size());
    for (std::size_t task = 0; task < list.size(); ++task)
        threads.emplace_back(repeat, task);
}

} // namespace

void ensureSupervisor()
{
    logIfFailed(replaceFile(callPath(), {}, 0666, Durability::Cached));
    if (isLocked(lockPath()))
        return;
    // Through a shell that ends at once, so that it is nobody's child.
    const std::string program = paths::program("sortie").toStdString();
    if (const auto shell = spawn({.arguments = {"/bin/sh", "-c", "\"$0\" supervise &", program}}))
        waitForExit(*shell);
    else
        logFailure(shell.error());
}

Result<void> supervise(jobs::Context &context, const std::stop_token &stop)
{
    return supervise(context, tasks, stop);
}

Result<void> supervise(jobs::Context &context, const std::vector<SupervisorTask> &list,
                       const std::stop_token &stop)
{
    do {
        const Result<Fd> lock = tryLock(lockPath());
        if (!lock)
            return lock.error().code == ErrorCode::Busy ? Result<void>() : lock.error();
        ::unlink(callPath().c_str());
        runTasks(context, list, stop);
    } while (pathExists(callPath()) && !stop.stop_requested());
    return {};
}

} // namespace sortie::app
