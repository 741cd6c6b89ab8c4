#include "agent/run/workspace.h"

#include "agent/files/outputs.h"
#include "agent/status/lostjob.h"
#include "base/phrase.h"
#include "platform/lock.h"
#include "platform/permissions.h"
#include "platform/posix/walk.h"
#include "protocol/weights.h"

#include <algorithm>
#include <sys/stat.h>
#include <unistd.h>

namespace sortie::agent {

using namespace protocol;

namespace {

Result<void> moveInto(const std::string &from, const std::string &to)
{
    if (::rename(from.c_str(), to.c_str()) == 0)
        return {};
    if (errno != ENOTEMPTY && errno != EEXIST)
        return systemError(phrase("move %1 to %2", from, to));
    for (const std::string &name : listFolder(from))
        SORTIE_TRY(moveInto(from + "/" + name, to + "/" + name));
    return ::rmdir(from.c_str()) == 0 ? Result<void>() : systemError(phrase("remove %1", from));
}

/// A job that moves its dataset about would otherwise keep a copy of it.
void dropMovedData(const std::string &workspace, const std::string &files)
{
    GivenFiles given(workspace);
    walkTree(files, [&](const std::string &path, const struct stat &status) {
        if (!S_ISREG(status.st_mode) || isWeightsFile(path))
            return true;
        if (const auto origin = given.originOf(files + "/" + path, status); origin && !origin->layer.empty())
            ::unlink((files + "/" + path).c_str());
        return false;
    });
}

} // namespace

Workspace::Workspace(std::string folder, Fd lock)
    : m_folder(std::move(folder)), m_lock(std::move(lock)), m_layers(m_folder)
{
}

Result<void> Workspace::takeStrays(
    const std::function<Result<void>(const std::string &, const std::vector<std::string> &)> &dispose)
{
    const auto attempt = [&]() -> Result<void> {
        SORTIE_TRY(m_layers.takeBack());
        m_project = projectTreeOf(m_folder);
        SORTIE_TRY(dispose(m_folder, m_project->takeInventory()));
        for (const std::string &name : m_layers.names()) {
            Tree &layer = m_layers.tree(name);
            SORTIE_TRY(dispose(layer.folder(), layer.takeInventory()));
        }
        return {};
    };
    // Walking all of a dataset once more is worth it only where the job has left folders read-only.
    if (::access(m_folder.c_str(), R_OK | W_OK | X_OK) == 0 && attempt())
        return {};
    unlockFolders(m_folder);
    unlockFolders(m_folder + ".layers");
    return attempt();
}

Result<void> Workspace::vacate(const Home &home, bool isShared)
{
    const Result<Fd> unvisited = tryLock(m_folder + ".visitors");
    SORTIE_TRY(unvisited);
    const std::string owner = readFile(m_folder + ".owner").valueOr({});
    const Result<JobFolder> lastJob = JobFolder::existing(home, owner);
    // A job on another machine may hold a lock that does not show here.
    if (lastJob && (isShared || isScheduled(*lastJob)) && !isFinal(lastJob->writtenStatus().state))
        return Error{ErrorCode::Busy, phrase("%1 is in use.", m_folder)};
    if (lastJob)
        SORTIE_TRY(secureOutputs(*lastJob, settledStatus(*lastJob)));

    const std::string files = lastJob ? lastJob->path("files") : m_folder + ".unclaimed/" + owner;
    SORTIE_TRY(takeStrays([&](const std::string &folder, const auto &strays) -> Result<void> {
        for (const std::string &path : strays) {
            SORTIE_TRY(makeFolders(parentOf(files + "/" + path)));
            SORTIE_TRY(moveInto(folder + "/" + path, files + "/" + path));
        }
        return {};
    }));
    const std::vector<std::string> names = m_layers.names();
    if (!std::ranges::all_of(names, [this](const auto &name) { return m_layers.tree(name).isIntact(); }))
        dropMovedData(m_folder, files);
    for (const std::string &name : names) {
        if (m_layers.tree(name).holdsSharedFiles()) // The next job may have room for a copy.
            m_layers.drop(name);
    }
    return {};
}

Result<void> Workspace::takeOver(const Home &home, const std::string &owner, bool isShared)
{
    Result<void> taken = vacate(home, isShared);
    if (taken && owner.empty()) {
        m_layers.dropAllBut({});
        ::unlink((m_folder + ".owner").c_str());
    } else if (taken) {
        taken = replaceFile(m_folder + ".owner", owner, 0666, Durability::Cached);
    }
    return taken;
}

Result<Workspace> Workspace::claim(const Home &home, const JobRequest &request)
{
    SORTIE_LET(store, home.store(request.store));
    SORTIE_TRY(makeFolders(store + "/work"));
    Error obstacle;
    for (int number = 1; number <= 10000; ++number) {
        const std::string folder = store + "/work/" + std::to_string(number);
        Result<Fd> lock = tryLock(folder + ".lock");
        if (!lock && lock.error().code != ErrorCode::Busy)
            return lock.error();
        if (!lock) {
            obstacle = lock.error();
            continue;
        }
        // One that has a console open in it is passed over.
        Workspace workspace(folder, std::move(*lock));
        const Result<void> taken = workspace.takeOver(home, request.id, !request.scheduler.empty());
        if (taken)
            return workspace;
        obstacle = taken.error();
        if (obstacle.code == ErrorCode::DiskFull)
            break;
    }
    return obstacle;
}

Result<void> Workspace::fill(const Home &home, const JobRequest &request,
                             const std::function<bool()> &shouldStop)
{
    const std::string store = home.path(request.store);
    const Contents contents{request.manifest, [&] { return BlobStore(store).manifest(request.manifest); },
                            store};
    const Result<void> filled = m_project->fill(contents, {shouldStop});
    m_project.reset();
    return filled;
}

void Workspace::clearOf(const JobFolder &job)
{
    const std::string folder = job.writtenStatus().folder;
    Result<Fd> lock = folder.empty() ? Error{} : tryLock(folder + ".lock");
    if (!lock || job.filesFolder() != folder)
        return;
    Workspace workspace(folder, std::move(*lock));
    logIfFailed(workspace.takeStrays([](const std::string &copy, const auto &strays) {
        for (const std::string &path : strays)
            removeTree(copy + "/" + path);
        return Result<void>();
    }));
}

void Workspace::dropIdleLayers(const Home &home)
{
    for (const std::string &project : listFolder(home.path("projects"))) {
        const std::string work = home.path("projects/" + project + "/work/");
        for (const std::string &name : listFolder(work)) {
            if (!name.ends_with(".layers") || listFolder(work + name).empty())
                continue;
            const std::string folder = work + name.substr(0, name.rfind('.'));
            if (Result<Fd> lock = tryLock(folder + ".lock"))
                logIfFailed(Workspace(folder, std::move(*lock)).takeOver(home, {}, true));
        }
    }
}

Fd visitWorkspaceOf(const JobFolder &job)
{
    const std::string folder = job.writtenStatus().folder;
    Result<Fd> lock = job.filesFolder() == folder ? tryLock(folder + ".visitors", LockMode::Shared) : Error{};
    return lock ? std::move(*lock) : Fd();
}

} // namespace sortie::agent
