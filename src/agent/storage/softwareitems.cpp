#include "agent/storage/softwareitems.h"

#include "agent/container/runtime.h"
#include "agent/files/pins.h"
#include "agent/job/privacy.h"
#include "agent/python/jobenvironment.h"
#include "platform/filestatus.h"
#include "platform/lock.h"

#include <algorithm>
#include <set>

namespace sortie::agent {

using namespace protocol;

namespace {

constexpr std::size_t keySize = 16;
constexpr const char *discarded = ".discarded";

using Test = std::function<bool(const Census &)>;

double timeOf(const std::string &path)
{
    return fileStatus(path).modified.inSeconds();
}

bool always(const KnownJob & /*job*/)
{
    return true;
}

std::vector<std::string> jobEnvironmentsIn(const Home &home)
{
    std::vector<std::string> folders;
    for (const std::string &name : listFolder(home.path("environments/jobs"))) {
        if (const std::string folder = home.path("environments/jobs/" + name);
            isHex(name, keySize) && pathExists(folder + "/owner"))
            folders.push_back(folder);
    }
    return folders;
}

Result<JobFolder> ownerOf(const Home &home, const std::string &environment)
{
    return JobFolder::existing(home, readFile(environment + "/owner").valueOr({}));
}

/// Fails while a job or a console has it.
Result<Fd> lockIdle(const Home &home, const std::string &environment)
{
    SORTIE_LET(lock, tryLock(environment + "/lock"));
    if (const Result<JobFolder> owner = ownerOf(home, environment);
        owner && !isFinal(owner->writtenStatus().state))
        return Error{ErrorCode::Busy};
    return std::move(lock);
}

/// The finished jobs that have a console open, which may use all that the job did.
std::vector<JobFolder> visitedJobs(const Home &home)
{
    std::vector<JobFolder> jobs;
    for (const std::string &environment : jobEnvironmentsIn(home)) {
        if (const Result<JobFolder> owner = ownerOf(home, environment);
            owner && isFinal(owner->writtenStatus().state) && !tryLock(environment + "/lock"))
            jobs.push_back(*owner);
    }
    return jobs;
}

void addJobEnvironment(const Census &census, const std::string &folder, Items &items)
{
    const Home &home = census.home();
    std::vector<std::string> parts;
    // The first two vouch for the rest, and the lock must stay for those who wait for it.
    for (const char *name : {"state", "marks", "env", "ultralytics", "owner"})
        parts.push_back(folder + "/" + name);
    std::function<void()> drop;
    if (lockIdle(home, folder)) {
        drop = [&home, folder, parts] {
            if (const Result<Fd> lock = lockIdle(home, folder))
                std::ranges::for_each(parts, removeTree);
        };
    }
    const KnownJob *owner = census.find(readFile(folder + "/owner").valueOr({}));
    items.push_back(itemAt(parts, HoldingKind::Environments, owner ? owner->request.name : "", drop));
    items.back().lastUse = timeOf(folder + "/owner");
    items.back().isSpare = true;
}

/// A job needs its base to the end, since its Python may lie there.
bool isBaseInUse(const Census &census, const std::string &key)
{
    const auto isOfBase = [&](const JobFolder &job) { return JobEnvironment::baseOf(job) == key; };
    const auto isUndecided = [](const KnownJob &job) {
        return job.isStaging() && (!job.request.environment.kind.empty() || job.request.service.port != 0) &&
               JobEnvironment::baseOf(job.folder).empty();
    };
    return census.anyActive([&](const KnownJob &job) { return isOfBase(job.folder); }) ||
           census.anyOtherActive(isUndecided) || std::ranges::any_of(visitedJobs(census.home()), isOfBase);
}

/// A job names its base and then looks whether that is ready. This goes the other way round, so one of the
/// two sees the other. A job that finds it unready waits for the lock.
void dropBase(const Census &census, const std::string &key)
{
    const std::string folder = BaseEnvironment(census.home(), key).folder();
    const Result<Fd> lock = tryLock(folder + ".lock");
    if (!lock)
        return;
    const bool wasReady = renameFile(folder + "/ready", folder + "/unready");
    if (!isBaseInUse(census.again(), key))
        removeTree(folder);
    else if (wasReady)
        renameFile(folder + "/unready", folder + "/ready");
}

void addBases(const Census &census, Items &items)
{
    std::map<std::string, const KnownJob *> lastUsers;
    for (const KnownJob &job : census.jobs()) {
        if (job.request.environment.kind.empty())
            continue;
        const KnownJob *&last = lastUsers[JobEnvironment::baseOf(job.folder)];
        last = last && last->status.startedAt > job.status.startedAt ? last : &job;
    }
    for (const std::string &key : listFolder(census.home().path("environments/base"))) {
        if (!isHex(key, keySize))
            continue;
        const std::string folder = BaseEnvironment(census.home(), key).folder();
        const KnownJob *user = lastUsers[key];
        std::function<void()> drop;
        if (!isBaseInUse(census, key) && !isLocked(folder + ".lock"))
            drop = [&census, key] { dropBase(census, key); };
        items.push_back(itemAt({folder}, HoldingKind::Environments, user ? user->request.name : "", drop));
        items.back().lastUse = std::max(timeOf(folder + "/ready"), user ? user->status.startedAt : 0);
    }
}

/// For what its users do not lock. It leaves its place in one step, so that a job which starts meanwhile
/// finds it whole or not at all.
Item unlockedItem(const Census &census, const std::string &path, HoldingKind kind, const std::string &project,
                  const Test &isInUse)
{
    std::function<void()> drop;
    if (!isInUse(census)) {
        drop = [&census, path, isInUse] {
            removeTree(path + discarded);
            if (!isInUse(census.again()) && renameFile(path, path + discarded))
                removeTree(path + discarded);
        };
    }
    Item item = itemAt({path, path + discarded}, kind, project, drop);
    item.lastUse = timeOf(path);
    return item;
}

/// These marks tell a login node that an environment's packages are in the cache already.
void forgetFetchedPackages(const Home &home)
{
    for (const std::string &name : listFolder(home.path("environments/base"))) {
        if (name.ends_with(".fetched"))
            removeFile(home.path("environments/base/" + name));
    }
}

/// Any step of any job may install packages.
void addPackageCaches(const Census &census, Items &items)
{
    const Home &home = census.home();
    const Test mayInstall = [](const Census &now) {
        return now.anyOtherActive(always) || !visitedJobs(now.home()).empty();
    };
    for (const char *cache : {"tools/uv-cache", "tools/mamba/pkgs"}) {
        Item item = unlockedItem(census, home.path(cache), HoldingKind::Caches, {}, mayInstall);
        if (item.drop) {
            item.drop = [&home, drop = item.drop] {
                forgetFetchedPackages(home);
                drop();
            };
        }
        items.push_back(std::move(item));
    }
    for (const std::string &name : listFolder(home.path("environments/wheels"))) {
        if (isHex(name, keySize))
            items.push_back(unlockedItem(census, home.path("environments/wheels/" + name),
                                         HoldingKind::Caches, {}, mayInstall));
    }
    for (const std::string &name : listFolder(home.path("tools/mamba"))) {
        if (!name.starts_with("pkgs"))
            items.push_back(itemAt({home.path("tools/mamba/" + name)}, HoldingKind::Tools, {}));
    }
    for (const std::string &name : listFolder(home.path("tools"))) {
        const bool isCache = name.starts_with("uv-cache") || name == "mamba";
        if (!isCache && (isSorties(home.path("tools"), name) || name == "python" || name == "pythons"))
            items.push_back(itemAt({home.path("tools/" + name)}, HoldingKind::Tools, {}));
    }
}

/// The home folders of a project's containers. Only their caches are no job's files.
void addContainerHomes(const Census &census, const std::string &store, Items &items)
{
    const std::string project = census.projectOf(store);
    const Test hasJob = [store](const Census &now) {
        return now.anyActive([&](const KnownJob &job) { return job.request.store == store; });
    };
    for (const std::string &image : listFolder(census.home().path(store + "/homes"))) {
        const std::string folder = census.home().path(store + "/homes/" + image + "/");
        items.push_back(unlockedItem(census, folder + ".cache", HoldingKind::Caches, project, hasJob));
        for (const std::string &name : listFolder(folder)) {
            if (name != ".cache" && !name.ends_with(discarded))
                items.push_back(itemAt({folder + name}, HoldingKind::Jobs, project));
        }
    }
}

/// The file names of the programs that run on this machine, as far as they are the user's.
std::set<std::string> runningPrograms()
{
    std::set<std::string> names;
    for (const std::string &process : listFolder("/proc")) {
        const std::string program = targetOfLink("/proc/" + process + "/exe");
        const std::string_view name = fileNameOf(program);
        names.emplace(name.substr(0, name.find(' '))); // It may end in " (deleted)".
    }
    return names;
}

/// A scheduler starts the agent that the launch named, perhaps on another machine.
bool mayStartAnyAgent(const Census &census)
{
    const Home &home = census.home();
    return census.anyActive([](const KnownJob &job) { return !job.request.scheduler.empty(); }) ||
           std::ranges::any_of(storesIn(home, "projects"),
                               [&](const std::string &store) { return !pinnedIn(home.path(store)).empty(); });
}

} // namespace

void addEnvironments(const Census &census, Items &items)
{
    addBases(census, items);
    for (const std::string &folder : jobEnvironmentsIn(census.home()))
        addJobEnvironment(census, folder, items);
    addPackageCaches(census, items);
    for (const std::string &store : storesIn(census.home(), "projects"))
        addContainerHomes(census, store, items);
}

void addImages(const Census &census, Items &items)
{
    for (const std::string &name : listFolder(census.home().path("images"))) {
        // One that is being pulled has a further ending.
        if (!isHex(name.substr(0, keySize), keySize) || !name.substr(keySize).starts_with(".sif"))
            continue;
        const std::string path = census.home().path("images/" + name);
        const Census::Test usesIt = [home = census.home(), path](const KnownJob &job) {
            return !job.request.image.empty() && path.starts_with(imageFileOf(home, job.request.image));
        };
        std::function<void()> drop;
        if (!census.anyActive(usesIt)) {
            drop = [&census, path, usesIt] {
                if (!census.again().anyActive(usesIt))
                    removeFile(path);
            };
        }
        Item item = itemAt({path}, HoldingKind::Images, {}, drop);
        item.lastUse = timeOf(path);
        for (const KnownJob &job : census.jobs())
            item.lastUse = std::max(item.lastUse, usesIt(job) ? job.status.startedAt : 0);
        items.push_back(std::move(item));
    }
}

void addAgents(const Census &census, Items &items)
{
    constexpr std::size_t digestSize = 32;
    const std::set<std::string> running = runningPrograms();
    const bool mayStart = mayStartAnyAgent(census);
    for (const std::string &name : listFolder(census.home().path("agents"))) {
        if (!isHex(name, digestSize))
            continue;
        const std::string path = census.home().path("agents/" + name);
        std::function<void()> drop;
        if (!mayStart && !running.contains(name) && fileNameOf(ownProgram()) != name) {
            drop = [&census, path, name] {
                if (!mayStartAnyAgent(census.again()) && !runningPrograms().contains(name))
                    removeFile(path);
            };
        }
        items.push_back(itemAt({path}, HoldingKind::Tools, {}, drop));
        items.back().lastUse = timeOf(path);
    }
}

} // namespace sortie::agent
