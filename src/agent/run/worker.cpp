#include "agent/run/worker.h"

#include "agent/job/caps.h"
#include "agent/machine/network.h"
#include "agent/run/runner.h"
#include "agent/status/heldjob.h"
#include "agent/status/lostjob.h"
#include "agent/status/replicas.h"
#include "base/phrase.h"
#include "base/textutil.h"
#include "base/units.h"
#include "platform/process.h"
#include "protocol/codec.h"
#include "protocol/ranks.h"

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <sys/stat.h>
#include <thread>
#include <unistd.h>

namespace sortie::agent {

using namespace protocol;

namespace {

/// Tells a console which node of which allocation to go to.
Result<void> noteAllocation(const JobFolder &job)
{
    const Variables variables = currentVariables();
    return replaceFile(job.path("allocation"),
                       valueOf(variables, "SLURM_JOB_ID") + " " + valueOf(variables, "SLURMD_NODENAME") +
                           "\n",
                       0666, Durability::Cached);
}

Result<JobStatus> runHeld(const Home &home, const std::string &id)
{
    SORTIE_LET(job, JobFolder::existing(home, id));
    if (JobStatus status = job.writtenStatus(); isFinal(status.state))
        return status;
    SORTIE_LET(request, job.request());
    SORTIE_LET(held, readFile(job.path(heldFile)));
    SORTIE_LET(start, fromJson<StartJob>(held));
    SORTIE_TRY(replaceFile(job.path(takenFile), {}, 0666, Durability::Cached));
    if (pathExists(job.path("cancel")))
        return cancelBeforeStart(job);
    if (request.scheduler == "slurm")
        SORTIE_TRY(noteAllocation(job));
    for (const auto &[name, value] : start.secrets)
        ::setenv(name.c_str(), value.c_str(), 1); // NOLINT(concurrency-mt-unsafe): there is one thread yet.
    runHere(home, job, request, start);
    return job.writtenStatus();
}

/// Returns the exit status.
int runRank(const Home &home, const std::string &leaderId, const std::string &rank)
{
    const std::optional<double> number = leadingNumber(rank);
    const Result<JobStatus> status =
        number && *number >= 0 && *number < 1e6
            ? runHeld(home, idOfRank(leaderId, int(*number)))
            : Error{ErrorCode::BadInput, phrase("\"%1\" is not a rank. Give a number from 0.", rank)};
    if (status && status->state == JobState::Succeeded)
        return 0;
    std::fputs(("sortie: " + (status ? status->message : status.error().message) + "\n").english().c_str(),
               stderr);
    return 1;
}

/// Whether this container has a process that was started from outside it.
bool hasVisitor()
{
    return std::ranges::any_of(listFolder("/proc"), [](const std::string &name) {
        return leadingNumber(name).value_or(0) > 1 &&
               contains(readFile("/proc/" + name + "/status").valueOr({}), "\nPPid:\t0\n");
    });
}

constexpr const char *podFile = "pod";

bool hasEverServed(const JobFolder &job)
{
    return std::ranges::any_of(
        replicasOf(job), [](const JobFolder &replica) { return pathExists(replica.path("door.json")); });
}

/// Returns whether the last container of this pod was killed before it could say so.
bool closePredecessor(const JobFolder &job)
{
    bool wasKilled = false;
    for (const JobFolder &replica : replicasOf(job)) {
        JobStatus status = replica.writtenStatus();
        if (isFinal(status.state) || readFile(replica.path(podFile)).valueOr({}) != hostName())
            continue;
        status.state = JobState::Failed;
        logIfFailed(closeAbandoned(replica, status));
        wasKilled = true;
    }
    return wasKilled;
}

Result<JobFolder> addReplica(const JobFolder &job)
{
    SORTIE_LET(held, readFile(job.path(heldFile)));
    SORTIE_LET(start, fromJson<StartJob>(held));
    std::size_t number = 1;
    for (; ::mkdir(replicaOf(job, number).path().c_str(), 0777) != 0; ++number) {
        if (errno != EEXIST)
            return systemError("make a folder for a replica of " + job.id());
    }
    const JobFolder replica = replicaOf(job, number);
    start.job.id = replica.id();
    start.job.notices = {}; // The end of one replica is worth no notification.
    if (const double since = replicaOf(job, 1).writtenStatus().startedAt; since > 0 && start.job.maxHours > 0)
        start.job.maxHours = std::max(1e-6, start.job.maxHours - (unixTime() - since) / 3600);
    if (::symlink(job.path(verdictFile).c_str(), replica.path("cancel").c_str()) != 0)
        return systemError("link a replica of " + job.id());
    SORTIE_TRY(replaceFile(replica.path(podFile), hostName(), 0666, Durability::Cached));
    SORTIE_TRY(holdJob(replica, start));
    return replica;
}

bool isOver(const JobFolder &job)
{
    return pathExists(job.path(verdictFile)) || pathExists(job.path("cancel")) || !isScheduled(job);
}

/// Returns whether the version is over. If not, the cluster starts another container.
Result<bool> serveOnce(const Home &home, const JobFolder &job)
{
    if (isOver(job))
        return true;
    JobStatus end{.state = JobState::Failed,
                  .reason = EndReason::NeverHealthy,
                  .message =
                      "The service never took traffic: its container was killed, most likely for using "
                      "too much memory. Raise service.resources.memory.",
                  .endedAt = unixTime()};
    if (!closePredecessor(job) || hasEverServed(job)) {
        SORTIE_LET(replica, addReplica(job));
        runRank(home, replica.id(), "0");
        end = replica.writtenStatus();
        if (end.reason == EndReason::TimeLimit)
            end.message = timeLimitEnding(job.request().valueOr({}).maxHours * 3600).message;
        else if (end.reason == EndReason::MachineStopped || !isFinal(end.state))
            return false;
        else if (isOver(job) || hasEverServed(job))
            return isOver(job);
    }
    SORTIE_TRY(replaceFile(job.path(verdictFile), toJson(end)));
    return true;
}

void waitForSignal()
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    ::sigprocmask(SIG_BLOCK, &signals, nullptr);
    int number = 0;
    ::sigwait(&signals, &number);
}

} // namespace

int work(const Home &home, const std::string &leaderId, const std::string &rank)
{
    const int exitStatus = runRank(home, leaderId, rank);
    // A container ends with its first process. A client in it would be cut off just before the job's last
    // word.
    constexpr double lastWordSeconds = 5;
    for (const double until = unixTime() + lastWordSeconds;
         ::getpid() == 1 && hasVisitor() && unixTime() < until;)
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
    return exitStatus;
}

int runReplica(const Home &home, const std::string &id)
{
    const Result<JobFolder> job = JobFolder::existing(home, id);
    const Result<bool> isDone = job ? serveOnce(home, *job) : job.error();
    if (!isDone)
        std::fputs(("sortie: " + isDone.error().message + "\n").english().c_str(), stderr);
    // A Deployment starts whatever ends again. So this stays, listening to nothing, until it is removed.
    if (isDone.valueOr(false))
        waitForSignal();
    return isDone ? 0 : 1;
}

} // namespace sortie::agent
