#include "agent/serve/updates.h"

#include "agent/status/lostjob.h"
#include "platform/fd.h"
#include "protocol/codec.h"

#include <algorithm>
#include <fcntl.h>
#include <thread>

namespace sortie::agent {

using namespace protocol;
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

namespace {

Result<JobFolder> readableJob(const Home &home, const std::string &id)
{
    SORTIE_LET(job, JobFolder::existing(home, id));
    SORTIE_TRY(job.request());
    return job;
}

Result<JobUpdate> readUpdate(const JobFolder &job, const FollowJob &request, std::string &body)
{
    // The status comes first: if it is final, the journal that is read after it is complete.
    JobUpdate update{settledStatus(job)};
    update.statusDigest = digestOf(toJson(update.status));
    for (std::size_t index = 0; index < journalFiles.size() && !request.statusOnly; ++index) {
        const std::string path = job.path(journalFiles.at(index));
        const std::uint64_t size = fileSize(path);
        const std::uint64_t offset = request.offsets.at(index);
        if (size <= offset)
            continue;
        SORTIE_LET(file, openFile(path, O_RDONLY));
        SORTIE_LET(bytes, readAt(file.get(), offset, std::min(size - offset, chunkSize)));
        update.sizes.at(index) = bytes.size();
        update.more |= offset + bytes.size() < size;
        body += bytes;
    }
    return update;
}

bool isNew(const JobUpdate &update, const FollowJob &request)
{
    return update.sizes != decltype(update.sizes){} || update.statusDigest != request.statusDigest ||
           isFinal(update.status.state);
}

/// A job that has just begun is watched closely, so that its first output, or its quick end, shows at once.
Seconds pauseAfter(const JobUpdate &update)
{
    return Seconds(std::clamp((unixTime() - update.status.startedAt) / 16, 0.001, 0.1));
}

struct Watched {
    const FollowJob *request;
    JobFolder job;
};

/// Returns how long to wait before looking again.
Seconds collectUpdates(const std::vector<Watched> &watched, MachineUpdate &found, std::string &body)
{
    constexpr std::size_t mostJobs = 256;
    Seconds pause = 100ms;
    for (const auto &[request, job] : watched) {
        found.more = body.size() > 4 * chunkSize || found.jobs.size() == mostJobs;
        if (found.more)
            break;
        const std::size_t before = body.size();
        Result<JobUpdate> update = readUpdate(job, *request, body);
        if (!update) {
            body.resize(before);
            found.unreadable.push_back(request->id);
        } else if (isNew(*update, *request)) {
            found.jobs.push_back({request->id, std::move(*update)});
        } else {
            pause = std::min(pause, pauseAfter(*update));
        }
    }
    // More jobs are looked at less often, which keeps the work per second within a bound.
    return std::max<Seconds>(pause, std::min<Seconds>(2s, 10ms * (watched.size() - 1)));
}

} // namespace

Result<JobUpdate> followJob(const Home &home, const FollowJob &request, std::string &body)
{
    SORTIE_LET(job, readableJob(home, request.id));
    for (const auto start = Clock::now();;) {
        SORTIE_LET(update, readUpdate(job, request, body));
        if (isNew(update, request) || Clock::now() - start > 30s)
            return update;
        std::this_thread::sleep_for(pauseAfter(update));
    }
}

MachineUpdate watchJobs(const Home &home, const WatchJobs &request, std::string &body)
{
    MachineUpdate found;
    std::vector<Watched> watched;
    for (const FollowJob &one : request.jobs) {
        if (Result<JobFolder> job = readableJob(home, one.id))
            watched.push_back({&one, std::move(*job)});
        else
            found.unreadable.push_back(one.id);
    }
    for (const auto start = Clock::now();;) {
        const Seconds pause = collectUpdates(watched, found, body);
        if (watched.empty() || !found.jobs.empty() || !found.unreadable.empty() || Clock::now() - start > 4s)
            return found;
        std::this_thread::sleep_for(pause);
    }
}

} // namespace sortie::agent
