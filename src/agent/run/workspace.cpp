#include "agent/run/workspace.h"

#include "agent/files/outputs.h"
#include "agent/job/joblink.h"
#include "agent/status/lostjob.h"
#include "base/log.h"
#include "base/phrase.h"
#include "platform/lock.h"
#include "platform/permissions.h"
#include "platform/posix/walk.h"
#include "protocol/weights.h"

#include <algorithm>
#include <cctype>
#include <filesystem>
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

bool isRetired(const std::string &workspace)
{
    return pathExists(workspace + ".retired");
}

Result<void> retire(const std::string &workspace)
{
    return replaceFile(workspace + ".retired", {});
}

/// Whether a process on this machine, such as a shell of the user's, has its working folder in there.
bool isOccupied(const std::string &workspace)
{
    std::error_code missing;
    const std::string inside = std::filesystem::canonical(workspace, missing).string() + "/";
    return !missing && std::ranges::any_of(listFolder("/proc"), [&](const std::string &name) {
        return std::isdigit(name.front()) != 0 &&
               (targetOfLink("/proc/" + name + "/cwd") + "/").starts_with(inside);
    });
}

/// Turns the job's link away from the workspace, unless a visitor has come first. Returns where the job's
/// files belong from now on.
std::string turnLinkAway(const JobFolder &job, const std::string &workspace)
{
    std::string files = job.path("files");
    if (!leadsTo(job, workspace))
        return files;
    if (keepsWorkspace(job))
        return workspace;
    logIfFailed(makeFolders(files));
    logIfFailed(pointLinkAt(job, files));
    // A visitor leaves its mark and then follows the link, so one who got through has left it by now.
    if (!keepsWorkspace(job))
        return files;
    logIfFailed(pointLinkAt(job, workspace));
    return workspace;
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
    Error inUse{ErrorCode::Busy, phrase("%1 is in use.", m_folder)};
    if (isRetired(m_folder))
        return inUse;
    const std::string owner = readFile(m_folder + ".owner").valueOr({});
    const Result<JobFolder> lastJob = JobFolder::existing(home, owner);
    // A job on another machine may hold a lock that does not show here.
    if (lastJob && (isShared || isScheduled(*lastJob)) && !isFinal(lastJob->writtenStatus().state))
        return inUse;
    if (lastJob)
        SORTIE_TRY(secureOutputs(*lastJob, settledStatus(*lastJob)));
    if (isOccupied(m_folder))
        return inUse;

    const std::string files = lastJob ? turnLinkAway(*lastJob, m_folder) : m_folder + ".unclaimed/" + owner;
    SORTIE_TRY(takeStrays([&](const std::string &folder, const auto &strays) -> Result<void> {
        if (folder == files)
            return {};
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
    if (files != m_folder)
        return {};
    SORTIE_TRY(retire(m_folder));
    return inUse;
}

void Workspace::inheritLayers(Workspace &retired)
{
    if (!m_layers.names().empty() || !renameFile(retired.m_folder + ".layers", m_folder + ".layers"))
        return retired.m_layers.dropAllBut({});
    for (const std::string &name : m_layers.names()) {
        if (!m_layers.tree(name).takeInventory().empty())
            m_layers.drop(name);
    }
}

Result<void> Workspace::takeOver(const Home &home, const std::string &owner, bool isShared)
{
    Result<void> taken = vacate(home, isShared);
    if (taken && owner.empty()) {
        for (const char *part : {".owner", "", ".layers", ".ledger"})
            removeTree(m_folder + part);
    } else if (taken) {
        taken = replaceFile(m_folder + ".owner", owner, 0666, Durability::Cached);
    }
    // Nothing here would show a shell on another machine that still stands in one of the copies.
    if (isShared && isRetired(m_folder))
        m_layers.dropAllBut({});
    return taken;
}

Result<Workspace> Workspace::claim(const Home &home, const JobRequest &request)
{
    SORTIE_LET(store, home.store(request.store));
    SORTIE_TRY(makeFolders(store + "/work"));
    SORTIE_LET(job, JobFolder::at(home, request.id));
    Error obstacle;
    std::vector<Workspace> justRetired;
    for (int number = 1, tries = 0; tries < 10000; ++number) {
        const std::string folder = store + "/work/" + std::to_string(number);
        if (isRetired(folder))
            continue;
        ++tries;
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
        if (taken) {
            for (Workspace &retired : justRetired)
                workspace.inheritLayers(retired);
            logIfFailed(pointLinkAt(job, folder));
            return workspace;
        }
        if (isRetired(folder))
            justRetired.push_back(std::move(workspace));
        obstacle = taken.error();
        if (obstacle.code == ErrorCode::DiskFull)
            break;
    }
    return obstacle;
}

Result<void> Workspace::fill(const Home &home, const JobRequest &request, const Tree::Filling &filling)
{
    const std::string store = home.path(request.store);
    const Contents contents{request.manifest, [&] { return BlobStore(store).manifest(request.manifest); },
                            store};
    const Result<void> filled = m_project->fill(contents, filling);
    m_project.reset();
    return filled;
}

void Workspace::clearOf(const JobFolder &job)
{
    const std::string folder = job.writtenStatus().folder;
    Result<Fd> lock = folder.empty() ? Error{} : tryLock(folder + ".lock");
    if (job.filesFolder() != folder)
        return;
    // An editor may outlast the job too.
    if (keepsWorkspace(job) && leadsTo(job, folder))
        logIfFailed(retire(folder));
    if (!lock)
        return;
    if (isRetired(folder)) {
        for (const char *part : {"", ".layers", ".lent", ".ledger", ".owner"})
            removeTree(folder + part);
        return;
    }
    Workspace workspace(folder, std::move(*lock));
    logIfFailed(workspace.takeStrays([](const std::string &copy, const auto &strays) {
        for (const std::string &path : strays)
            removeTree(copy + "/" + path);
        return Result<void>();
    }));
}

void Workspace::dropIfIdle(const Home &home, const std::string &folder)
{
    if (Result<Fd> lock = tryLock(folder + ".lock"))
        debugIfFailed(Workspace(folder, std::move(*lock)).takeOver(home, {}, true));
}

Fd visitWorkspaceOf(const JobFolder &job)
{
    const std::string folder = job.writtenStatus().folder;
    Result<Fd> lock = job.filesFolder() == folder ? tryLock(folder + ".visitors", LockMode::Shared) : Error{};
    return lock ? std::move(*lock) : Fd();
}

} // namespace sortie::agent
