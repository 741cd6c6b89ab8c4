#include "agent/status/replicas.h"

#include "base/phrase.h"
#include "base/textutil.h"
#include "base/units.h"
#include "platform/fd.h"
#include "platform/filestatus.h"
#include "platform/lock.h"
#include "protocol/codec.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <fcntl.h>

namespace sortie::agent {

using namespace protocol;

namespace {

constexpr const char *gatheredFile = "gathered";
/// A replica writes its telemetry every two seconds.
constexpr double secondsUntilLost = 30;
/// The cluster's probe must have seen a replica before an older version is stopped in its favour.
constexpr double secondsUntilListed = 3;

/// Opening a file makes an NFS client ask for its time anew. 0 for a missing file.
double ageOf(const std::string &path)
{
    const Result<Fd> file = openFile(path, O_RDONLY);
    const FileStatus status = file ? fileStatus(file->get()) : FileStatus();
    return status ? std::abs(unixTime() - status.modified.inSeconds()) : 0;
}

struct Replica {
    JobFolder folder;
    JobStatus status = folder.writtenStatus();
    bool isAlive =
        !isFinal(status.state) && ageOf(folder.path(journalFiles[TelemetryFile])) < secondsUntilLost;
    bool hasServed = ageOf(folder.path("door.json")) > secondsUntilListed;

    [[nodiscard]] bool isHealthy() const { return isAlive && hasServed && status.healthy; }
};

std::vector<Replica> readReplicas(const JobFolder &job)
{
    std::vector<Replica> replicas;
    for (const JobFolder &folder : replicasOf(job)) {
        if (Replica replica{folder}; replica.status.startedAt > 0)
            replicas.push_back(std::move(replica));
    }
    return replicas;
}

/// Whole lines, so that those of different replicas never mix.
Result<void> copyOutput(const Replica &replica, const std::string &prefix, const JobFolder &job)
{
    const std::string path = replica.folder.path(journalFiles[OutputFile]);
    const std::string mark = replica.folder.path(gatheredFile);
    auto offset = std::uint64_t(leadingNumber(readFile(mark).valueOr({})).value_or(0));
    if (fileSize(path) <= offset)
        return {};
    SORTIE_LET(source, openFile(path, O_RDONLY));
    SORTIE_LET(log, openFile(job.path(journalFiles[OutputFile]), O_WRONLY | O_CREAT | O_APPEND));
    for (bool isFull = true; isFull;) {
        SORTIE_LET(bytes, readAt(source.get(), offset, mebibyte));
        isFull = bytes.size() == mebibyte;
        const std::size_t whole = bytes.rfind('\n') + 1;
        bytes.resize(whole == 0 && isFull ? bytes.size() : replica.isAlive || isFull ? whole : bytes.size());
        std::string lines;
        for (const std::string_view line : split(bytes, '\n'))
            lines.append(prefix).append(line).push_back('\n');
        SORTIE_TRY(writeAll(log.get(), lines, "the deployment's log"));
        offset += bytes.size();
        if (!bytes.empty())
            SORTIE_TRY(replaceFile(mark, std::to_string(offset), 0666, Durability::Cached));
    }
    return {};
}

/// The steps, folder and GPUs are those of the replica that is best off.
JobStatus addUp(const std::vector<Replica> &replicas, int wanted, const Message &wait)
{
    const Replica &best = *std::ranges::max_element(
        replicas, {}, [](const Replica &replica) { return std::pair(replica.isHealthy(), replica.isAlive); });
    JobStatus status = best.status;
    status.state = JobState::Running;
    status.startedAt = replicas.front().status.startedAt;
    status.endedAt = 0;
    status.exitCode = -1;
    const auto healthy = std::ranges::count_if(replicas, &Replica::isHealthy);
    const bool hasServed = std::ranges::any_of(replicas, &Replica::hasServed);
    status.healthy = healthy > 0;
    status.restarts = hasServed ? std::max(0, int(replicas.size()) - wanted) : 0;
    for (const Replica &replica : replicas)
        status.restarts += replica.status.restarts;
    if (healthy >= wanted || (healthy == 0 && best.isAlive && !hasServed && !best.status.healthy))
        return status;
    status.reason = healthy > 0 ? EndReason::Degraded
                    : hasServed ? EndReason::Unhealthy
                                : EndReason::Starting;
    status.message = "Healthy replicas: " + std::to_string(healthy) + " of " + std::to_string(wanted) + "." +
                     (wait.empty() ? "" : " " + wait);
    return status;
}

void endWith(JobStatus &status, const JobStatus &end)
{
    status.state = end.state;
    status.reason = end.reason;
    status.message = end.message;
    status.detail = end.detail;
    status.exitCode = end.exitCode;
    status.endedAt = end.endedAt;
    status.healthy = false;
    if (!end.steps.empty())
        status.steps = end.steps;
    for (StepStatus &step : status.steps)
        step.endedAt = step.startedAt > 0 && step.endedAt == 0 ? end.endedAt : step.endedAt;
}

} // namespace

bool hasReplicas(const JobFolder &job)
{
    return pathExists(replicaOf(job, 1).path()) || pathExists(job.path(verdictFile));
}

JobStatus gatherReplicas(const JobFolder &job, const Message &wait)
{
    const Result<Fd> lock = tryLock(job.path("gathering"));
    JobStatus written = job.writtenStatus();
    if (!lock || isFinal(written.state))
        return written;
    // The verdict comes first: the output that is read after it is complete.
    const Result<JobStatus> verdict = fromJson<JobStatus>(readFile(job.path(verdictFile)).valueOr({}));
    const int wanted = job.request().valueOr({}).service.replicas;
    const std::vector<Replica> replicas = readReplicas(job);
    for (const Replica &replica : replicas) {
        const std::string number = replica.folder.id().substr(job.id().size() + 2);
        logIfFailed(copyOutput(replica, wanted > 1 ? "[" + number + "] " : "", job));
    }
    JobStatus status = replicas.empty() ? written : addUp(replicas, wanted, wait);
    if (verdict)
        endWith(status, *verdict);
    else if (pathExists(job.path("cancel"))) // The client removes the pods, which the cluster drains.
        endWith(status, {.state = JobState::Cancelled,
                         .reason = EndReason::Cancelled,
                         .message = phrase("The job was cancelled."),
                         .endedAt = unixTime()});
    if (toJson(status) != toJson(written))
        logIfFailed(job.writeStatus(status));
    return status;
}

std::vector<JobFolder> replicasInTurn(const JobFolder &job)
{
    static std::atomic<std::size_t> turn;
    std::vector<Replica> replicas =
        isFinal(job.writtenStatus().state) ? std::vector<Replica>() : readReplicas(job);
    std::erase_if(replicas, [](const Replica &replica) { return !replica.isAlive; });
    if (!replicas.empty())
        std::ranges::rotate(replicas, replicas.begin() + std::ptrdiff_t(turn++ % replicas.size()));
    // One that is restarting holds a connection until it is back.
    std::ranges::stable_partition(replicas, [](const Replica &replica) { return replica.status.healthy; });
    std::vector<JobFolder> folders;
    std::ranges::transform(replicas, std::back_inserter(folders), &Replica::folder);
    return folders;
}

} // namespace sortie::agent
