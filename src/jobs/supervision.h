#pragma once

#include "jobs/context.h"

#include <thread>

namespace sortie::core {

std::string supervisorLockPath();
/// Exists from a call for the supervisor until a pass begins, so that work which comes as it ends is not
/// missed.
std::string supervisorCallPath();

/// True for each message at most once a minute.
bool isWorthLogging(const Error &error);

/// Starts a detached "sortie supervise" unless one is running. Call it after storing work for a task.
void ensureSupervisor();

/// For a failure that will be tried again. It logs each message at most once a minute, and reopens the store
/// if that is at fault.
void prepareRetry(const store::Store &store, const Error &error,
                  std::source_location place = std::source_location::current());

/// The result of a pass that went on after each of `failures`.
Result<bool> outcomeOf(bool hasMore, const QList<Error> &failures);

/// A pass over these, side by side: one that is slow or fails holds up no other.
template <typename T, typename Work>
Result<bool> passOver(const QList<T> &items, QList<Error> failures, Work work)
{
    std::vector<Result<void>> results(items.size());
    std::vector<std::jthread> threads;
    threads.reserve(results.size());
    for (qsizetype index = 0; index < items.size(); ++index)
        threads.emplace_back([&, index] { results[index] = work(items[index]); });
    threads.clear();
    for (const Result<void> &result : results) {
        if (!result)
            failures.append(result.error());
    }
    return outcomeOf(!items.isEmpty(), failures);
}

} // namespace sortie::core
