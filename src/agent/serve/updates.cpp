#include "agent/serve/updates.h"

#include "agent/lostjob.h"
#include "base/fd.h"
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

Result<JobNews> readNews(const JobFolder &job, const FollowJob &request, std::string &body)
{
    // The status comes first: if it is final, the journal that is read after it is complete.
    JobNews news{settledStatus(job)};
    news.statusDigest = digestOf(toJson(news.status));
    for (std::size_t index = 0; index < journalFiles.size() && !request.statusOnly; ++index) {
        const std::string path = job.path(journalFiles.at(index));
        const std::uint64_t size = fileSize(path);
        const std::uint64_t offset = request.offsets.at(index);
        if (size <= offset)
            continue;
        SORTIE_LET(file, openFile(path, O_RDONLY));
        SORTIE_LET(bytes, readAt(file.get(), offset, std::min(size - offset, chunkSize)));
        news.sizes.at(index) = bytes.size();
        news.more |= offset + bytes.size() < size;
        body += bytes;
    }
    return news;
}

bool isNew(const JobNews &news, const FollowJob &request)
{
    return news.sizes != decltype(news.sizes){} || news.statusDigest != request.statusDigest ||
           isFinal(news.status.state);
}

/// A job that has just begun is watched closely, so that its first output, or its quick end, shows at once.
Seconds pauseAfter(const JobNews &news)
{
    return Seconds(std::clamp((unixTime() - news.status.startedAt) / 16, 0.001, 0.1));
}

struct Watched {
    const FollowJob *request;
    JobFolder job;
};

/// Returns how long to wait before looking again.
Seconds collectNews(const std::vector<Watched> &watched, MachineNews &found, std::string &body)
{
    constexpr std::size_t mostJobs = 256;
    Seconds pause = 100ms;
    for (const auto &[request, job] : watched) {
        found.more = body.size() > 4 * chunkSize || found.jobs.size() == mostJobs;
        if (found.more)
            break;
        const std::size_t before = body.size();
        Result<JobNews> news = readNews(job, *request, body);
        if (!news) {
            body.resize(before);
            found.unreadable.push_back(request->id);
        } else if (isNew(*news, *request)) {
            found.jobs.push_back({request->id, std::move(*news)});
        } else {
            pause = std::min(pause, pauseAfter(*news));
        }
    }
    // More jobs are looked at less often, which keeps the work per second within a bound.
    return std::max<Seconds>(pause, std::min<Seconds>(2s, 10ms * (watched.size() - 1)));
}

} // namespace

Result<JobNews> followJob(const Home &home, const FollowJob &request, std::string &body)
{
    SORTIE_LET(job, readableJob(home, request.id));
    for (const auto start = Clock::now();;) {
        SORTIE_LET(news, readNews(job, request, body));
        if (isNew(news, request) || Clock::now() - start > 30s)
            return news;
        std::this_thread::sleep_for(pauseAfter(news));
    }
}

MachineNews watchJobs(const Home &home, const WatchJobs &request, std::string &body)
{
    MachineNews found;
    std::vector<Watched> watched;
    for (const FollowJob &one : request.jobs) {
        if (Result<JobFolder> job = readableJob(home, one.id))
            watched.push_back({&one, std::move(*job)});
        else
            found.unreadable.push_back(one.id);
    }
    for (const auto start = Clock::now();;) {
        const Seconds pause = collectNews(watched, found, body);
        if (watched.empty() || !found.jobs.empty() || !found.unreadable.empty() || Clock::now() - start > 4s)
            return found;
        std::this_thread::sleep_for(pause);
    }
}

} // namespace sortie::agent
