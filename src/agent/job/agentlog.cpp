#include "agent/job/agentlog.h"

#include "base/units.h"
#include "protocol/logfile.h"
#include "protocol/logmask.h"

namespace sortie::agent {

using namespace protocol;

namespace {

constexpr std::size_t limit = 256 * kibibyte;
constexpr const char *fileName = "agent.log";

struct Log {
    LogFormatter formatter{"sortie-agent"};
    std::mutex mutex;
    std::string path;
};

/// Never destroyed, since threads may log while the program ends.
Log &ownLog()
{
    static auto *const made = new Log;
    return *made;
}

void append(const std::string &path, LogLevel level, std::string_view text)
{
    if (level != LogLevel::Debug) // There is nowhere to report a failure.
        std::ignore = appendToLog(path, limit, ownLog().formatter.line(level, "agent", text));
}

} // namespace

void startLog(const std::string &folder)
{
    hideVariablesFromLog();
    const std::scoped_lock lock(ownLog().mutex);
    ownLog().path = folder + "/" + fileName;
    setLogSink([](LogLevel level, std::string_view text) {
        std::unique_lock reading(ownLog().mutex);
        const std::string path = ownLog().path;
        reading.unlock();
        append(path, level, text);
    });
}

void logForJob(const JobFolder &job, LogLevel level, std::string_view text)
{
    append(job.path(fileName), level, text);
}

std::string readLog(const Home &home, const JobFolder &job)
{
    constexpr std::size_t mostReplicas = 16;
    constexpr std::size_t shortEnd = 16 * kibibyte;
    std::string text = endOfLog(job.path(fileName), limit);
    const std::vector<JobFolder> replicas = replicasOf(job);
    for (std::size_t at = replicas.size() - std::min(replicas.size(), mostReplicas); at < replicas.size();
         ++at)
        text += endOfLog(replicas[at].path(fileName), shortEnd);
    return text + endOfLog(home.path(fileName), shortEnd);
}

} // namespace sortie::agent
