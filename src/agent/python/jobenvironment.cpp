#include "agent/python/jobenvironment.h"

#include "agent/python/environmentcopy.h"
#include "platform/lock.h"

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <mutex>
#include <thread>

namespace sortie::agent {

namespace {

constexpr std::size_t idleEnvironmentsKept = 4;
constexpr const char *baseKeyFile = "environment-key";

/// As long as the folder of a BaseEnvironment, which copyEnvironment() relies on.
std::string folderFor(const Home &home, const std::string &user)
{
    return home.path("environments/jobs/" + digestOf(user).hex().substr(0, 16));
}

std::string ownerOf(const std::string &folder)
{
    return readFile(folder + "/owner").valueOr({});
}

std::string_view bytesOf(const FileMarks &marks)
{
    return {reinterpret_cast<const char *>(marks.data()), marks.size() * sizeof(FileMarks::value_type)};
}

std::string stateOf(const std::string &prefix, const std::string &contents)
{
    return digestOf(contents).hex() + digestOf(bytesOf(markFiles(prefix))).hex();
}

/// A job on another machine may hold a lock that does not show here.
bool isInUseElsewhere(const Home &home, const std::string &folder)
{
    const Result<JobFolder> job = JobFolder::existing(home, ownerOf(folder));
    return job && isScheduled(*job) && !protocol::isFinal(job->writtenStatus().state);
}

void removeIdleEnvironments(const Home &home)
{
    std::vector<std::pair<std::filesystem::file_time_type, std::string>> filled;
    for (const std::string &name : listFolder(home.path("environments/jobs"))) {
        std::error_code ignored;
        if (const std::string folder = home.path("environments/jobs/" + name); pathExists(folder + "/env"))
            filled.emplace_back(std::filesystem::last_write_time(folder + "/owner", ignored), folder);
    }
    if (filled.size() <= idleEnvironmentsKept)
        return;
    std::ranges::sort(filled, std::greater());
    std::size_t idle = 0;
    for (const auto &[usedAt, folder] : filled) {
        const Result<Fd> lock = tryLock(folder + "/lock");
        if (!lock || isInUseElsewhere(home, folder) || ++idle <= idleEnvironmentsKept)
            continue;
        for (const char *name : {"owner", "state", "marks", "env", "ultralytics"})
            removeTree(folder + "/" + name);
    }
}

/// It waits for a process that is removing the environment.
Result<Fd> lockForUse(const std::string &folder)
{
    SORTIE_TRY(makeFolders(folder));
    for (;; std::this_thread::sleep_for(std::chrono::milliseconds(20))) {
        Result<Fd> lock = tryLock(folder + "/lock", LockMode::Shared);
        if (lock || lock.error().code != ErrorCode::Busy)
            return lock;
    }
}

} // namespace

Result<JobEnvironment> JobEnvironment::claim(const Home &home, const JobFolder &job,
                                             const std::string &workspace)
{
    JobEnvironment environment;
    environment.m_folder = folderFor(home, workspace);
    SORTIE_LET(lock, lockForUse(environment.m_folder));
    environment.m_lock = std::move(lock);
    SORTIE_TRY(replaceFile(environment.path("owner"), job.id(), 0600, Durability::Cached));
    removeIdleEnvironments(home);
    return environment;
}

bool JobEnvironment::isUnchanged(const std::string &contents) const
{
    const std::string state = readFile(path("state")).valueOr({});
    return state.starts_with(digestOf(contents).hex()) && state == stateOf(prefix(), contents);
}

void JobEnvironment::keepAs(const std::string &contents) const
{
    logIfFailed(replaceFile(path("state"), stateOf(prefix(), contents), 0600, Durability::Cached));
}

Result<void> JobEnvironment::restore(const BaseEnvironment &base,
                                     const std::function<bool()> &shouldStop) const
{
    removeTree(path("state"));
    // The file holds which build it is a copy of, and then the marks.
    const std::string build = digestOf(base.build()).hex();
    const std::string stored = readFile(path("marks")).valueOr({});
    FileMarks intact(
        stored.starts_with(build) ? (stored.size() - build.size()) / sizeof(FileMarks::value_type) : 0);
    if (!intact.empty())
        std::memcpy(intact.data(), stored.data() + build.size(), bytesOf(intact).size());
    SORTIE_TRY(copyEnvironment({base.prefix(), prefix(), std::move(intact), shouldStop}));
    return replaceFile(path("marks"), build + std::string(bytesOf(markFiles(prefix()))), 0600,
                       Durability::Cached);
}

void JobEnvironment::clear() const
{
    for (const char *name : {"state", "marks", "env"})
        removeTree(path(name));
}

Result<void> JobEnvironment::noteBase(const JobFolder &job, const std::string &key)
{
    return replaceFile(job.path(baseKeyFile), key, 0600, Durability::Cached);
}

std::string JobEnvironment::baseOf(const JobFolder &job)
{
    return readFile(job.path(baseKeyFile)).valueOr({});
}

Result<EnvironmentVisit> visitEnvironmentOf(const Home &home, const JobFolder &job)
{
    const std::string workspace = job.writtenStatus().folder;
    const std::string own = folderFor(home, workspace);
    std::string activation = readFile(job.path("activate.sh")).valueOr({});
    if (activation.find(own) == std::string::npos)
        return EnvironmentVisit{job.path("activate.sh")};
    SORTIE_LET(lock, lockForUse(own));
    if (ownerOf(own) == job.id() && job.filesFolder() == workspace)
        return EnvironmentVisit{job.path("activate.sh"), std::move(lock)};

    static std::mutex oneAtATime; // The window opens its consoles through one agent.
    const std::scoped_lock turn(oneAtATime);
    SORTIE_LET(spare, JobEnvironment::claim(home, job, job.path()));
    const std::string key = JobEnvironment::baseOf(job);
    if (const BaseEnvironment base(home, key);
        !key.empty() && base.isReady() && !pathExists(spare.path("marks")))
        SORTIE_TRY(spare.restore(base, {}));
    for (std::size_t at = 0; (at = activation.find(own, at)) != std::string::npos; at += own.size())
        activation.replace(at, own.size(), spare.m_folder);
    SORTIE_TRY(replaceFile(job.path("activate-later.sh"), activation, 0700, Durability::Cached));
    return EnvironmentVisit{job.path("activate-later.sh"), std::move(spare.m_lock)};
}

} // namespace sortie::agent
