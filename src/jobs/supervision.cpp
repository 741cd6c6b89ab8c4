#include "jobs/supervision.h"

#include "platform/childprocess.h"
#include "platform/files.h"
#include "platform/lock.h"
#include "support/paths.h"

namespace sortie::core {

std::string supervisorLockPath()
{
    return paths::data().toStdString() + "/supervise.lock";
}

std::string supervisorCallPath()
{
    return paths::data().toStdString() + "/supervise.call";
}

bool isWorthLogging(const Error &error)
{
    static std::mutex mutex;
    static std::map<std::string, double> loggedAt;
    const std::scoped_lock lock(mutex);
    std::erase_if(loggedAt, [](const auto &entry) { return std::abs(unixTime() - entry.second) > 60; });
    return loggedAt.emplace(error.message.english(), unixTime()).second;
}

void ensureSupervisor()
{
    logIfFailed(replaceFile(supervisorCallPath(), {}, 0666, Durability::Cached));
    if (isLocked(supervisorLockPath()))
        return;
    logIfFailed(startDetached({paths::program("sortie").toStdString(), "supervise"}));
}

void prepareRetry(const store::Store &store, const Error &error, std::source_location place)
{
    if (isWorthLogging(error))
        logFailure(error, place);
    if (const Result<void> reopened = store::isFailure(error) ? store.reopen() : Result<void>();
        !reopened && isWorthLogging(reopened.error()))
        logFailure(reopened.error());
}

Result<bool> outcomeOf(bool hasMore, const QList<Error> &failures)
{
    if (failures.isEmpty())
        return hasMore;
    Error all = failures.first();
    QList<Message> distinct;
    for (const Error &failure : failures) {
        all.code = store::isFailure(failure) ? failure.code : all.code;
        if (!distinct.contains(failure.message))
            distinct.append(failure.message);
    }
    all.message = joinMessages(distinct);
    return all;
}

} // namespace sortie::core
