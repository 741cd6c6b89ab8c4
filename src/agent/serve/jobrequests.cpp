#include "agent/files/retention.h"
#include "agent/job/agentlog.h"
#include "agent/run/workspace.h"
#include "agent/serve/requests.h"
#include "agent/serve/updates.h"
#include "agent/status/heldjob.h"
#include "agent/status/lostjob.h"
#include "agent/storage/room.h"
#include "agent/storage/spareworkspaces.h"
#include "base/phrase.h"
#include "platform/lock.h"
#include "platform/system.h"
#include "protocol/agentlog.h"
#include "protocol/logmask.h"
#include "protocol/messages.h"

#include <fcntl.h>

namespace sortie::agent {

using namespace protocol;

namespace {

/// `earlyLog` is what a step on the client printed, with which the client's copy of the log begins.
Result<void> startJob(const Home &home, Pins &pins, const StartJob &request, const std::string &earlyLog,
                      Variables variables)
{
    hideFromLog(request);
    SORTIE_LET(job, JobFolder::at(home, request.job.id));
    SORTIE_TRY(makeFolders(job.path()));
    // The runner inherits the lock, so there is no moment at which the job exists and seems dead.
    const Result<Fd> lock = tryLock(job.path("lock"));
    if (job.exists())
        return {};
    SORTIE_TRY(lock);
    if (!earlyLog.empty())
        SORTIE_TRY(replaceFile(job.path(journalFiles[OutputFile]), earlyLog, 0666, Durability::Cached));
    // Deleting this makes room for the job's last word on a full disk.
    SORTIE_TRY(replaceFile(job.path("reserve"), std::string(64 * kibibyte, ' '), 0666, Durability::Cached));
    SORTIE_TRY(replaceFile(job.path("boot"), bootId(), 0666, Durability::Cached));
    if (!request.job.scheduler.empty()) {
        SORTIE_TRY(holdJob(job, request));
        unpinManifests(pins, home, request.job);
        return {};
    }
    SORTIE_TRY(job.writeStatus({.state = JobState::Running, .startedAt = unixTime()}));
    SORTIE_TRY(replaceFile(job.path("request.json"), toJson(request.job), 0600));
    unpinManifests(pins, home, request.job);

    for (const auto &[name, value] : request.secrets)
        variables[name] = value;
    const Fd handedOver = makeMemoryFile(); // In memory, since it holds keys.
    SORTIE_TRY(writeAll(handedOver.get(), toJson(request), "the job's keys"));
    SORTIE_LET(runner, spawn({{ownProgram(), "run", home.root, job.id()},
                              variables,
                              "/",
                              {handedOver.get(), -1, -1, lock->get()}}));
    waitForExit(runner); // It forks at once.
    return {};
}

Result<void> removeJob(const Home &home, const std::string &id)
{
    SORTIE_LET(job, JobFolder::at(home, id));
    if (job.exists() && !isFinal(settledStatus(job).state))
        return Error{ErrorCode::Busy, phrase("Job %1 is still running. Cancel it first.", id)};
    const Result<JobRequest> request = job.request();
    for (const JobFolder &replica : replicasOf(job)) {
        Workspace::clearOf(replica);
        removeTree(replica.path());
    }
    Workspace::clearOf(job);
    removeTree(job.path());
    if (request) {
        collectGarbage(home, request->store);
        dropWorkspacesIfUnused(home, request->store, Workspace::dropIfIdle);
    }
    dropSpareWorkspaces(home, Workspace::dropIfIdle);
    return {};
}

} // namespace

void addJobRequests(Server &server, const Home &home, LoginVariables &login, Pins &pins)
{
    server.on<StartJob>([&](const StartJob &request, Bodies &bodies) {
        const Room room(home, Workspace::dropIfIdle);
        room.make(mebibyte); // For the job's journal and scripts.
        return room.retrying([&] { return startJob(home, pins, request, bodies.request, login.get()); });
    });
    server.on<FollowJob>(
        [&](const FollowJob &request, Bodies &bodies) { return followJob(home, request, bodies.reply); });
    server.on<WatchJobs>(
        [&](const WatchJobs &request, Bodies &bodies) { return watchJobs(home, request, bodies.reply); });
    server.on<ReadAgentLog>([&](const ReadAgentLog &request, Bodies &bodies) -> Result<void> {
        SORTIE_LET(job, JobFolder::existing(home, request.id));
        bodies.reply = readLog(home, job);
        return {};
    });
    server.on<RemoveJob>([&](const RemoveJob &request, Bodies &) { return removeJob(home, request.id); });
    server.on<ExplainWait>([&](const ExplainWait &request, Bodies &) -> Result<void> {
        SORTIE_LET(job, JobFolder::existing(home, request.id));
        return explainWait(job, request);
    });
    server.on<SettleJob>([&](const SettleJob &request, Bodies &) -> Result<void> {
        SORTIE_LET(job, JobFolder::existing(home, request.id));
        return settleJob(job, request);
    });
    server.on<CancelJob>([&](const CancelJob &request, Bodies &) -> Result<void> {
        SORTIE_LET(job, JobFolder::existing(home, request.id));
        // A rename needs no free space, so a job that has filled the disk can still be cancelled.
        if (!openFile(job.path("cancel"), O_WRONLY | O_CREAT) &&
            ::rename(job.path("boot").c_str(), job.path("cancel").c_str()) != 0)
            return systemError(phrase("cancel job %1", request.id));
        settledStatus(job); // Ends one that is still held.
        return {};
    });
}

} // namespace sortie::agent
