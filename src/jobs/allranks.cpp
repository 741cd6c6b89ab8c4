#include "jobs/allranks.h"

#include "base/wait.h"
#include "jobs/fetch.h"
#include "jobs/ranks.h"
#include "platform/files.h"
#include "platform/hardlink.h"
#include "protocol/ranks.h"
#include "store/localfiles.h"
#include "support/text.h"

#include <future>

namespace sortie::jobs {

using namespace protocol;
using namespace std::chrono_literals;

namespace {

/// How long the followers' last words may take after the leader's, if one of them may be out of reach.
constexpr auto lastWordsOfLost = 3s;

bool lostANode(const store::Job &job)
{
    return job.status.reason == "node_lost" || job.status.reason == "node_unreachable";
}

void followOnceRecorded(Context &context, const QString &id, const Following &how)
{
    // A launch records the followers only after its upload.
    store::Read<std::optional<store::Job>> stored = context.store().findJob(id);
    while (stored && !*stored && how.until == Following::Until::Finished && sleepFor(100ms, how.stop))
        stored = context.store().findJob(id);
    if (!stored)
        return how.onOffline(stored.error());
    if (!*stored)
        return;
    if (const Result<store::Job> followed = follow(context, id, how); !followed && !how.stop.stop_requested())
        how.onOffline(followed.error());
}

/// They ended before their leader, though nobody may have read that yet.
Result<QList<store::Job>> endedFollowers(Context &context, const store::Job &job, Asking asking,
                                         const std::stop_token &stop)
{
    const Following how{
        .until = Following::Until::CaughtUp, .statusOnly = true, .asking = asking, .stop = stop};
    SORTIE_LET(followers, followersOf(context.store(), job));
    for (store::Job &follower : followers) {
        if (follower.isFinished() || lostANode(job))
            continue;
        if (const Result<store::Job> now = follow(context, follower.id, how))
            follower = *now;
        else if (store::isFailure(now.error()))
            return now.error();
    }
    return followers;
}

} // namespace

Result<store::Job> followAllRanks(Context &context, const store::Job &job, const Following &how)
{
    if (job.isFollower() || job.request.node.count == 1)
        return follow(context, job.id, how);
    std::mutex turn;
    Following each = how;
    each.onUpdate = [&](const store::Job &update) {
        const std::scoped_lock lock(turn);
        how.onUpdate(update);
    };
    each.onOffline = [&](const Error &error) {
        const std::scoped_lock lock(turn);
        how.onOffline(error);
    };
    std::stop_source enough;
    const std::stop_callback forward(how.stop, [&enough] { enough.request_stop(); });
    each.stop = enough.get_token();
    std::vector<std::future<void>> followers;
    followers.reserve(job.request.node.count);
    for (int rank = 1; rank < job.request.node.count; ++rank)
        followers.push_back(std::async(std::launch::async, followOnceRecorded, std::ref(context),
                                       toQt(idOfRank(job.id.toStdString(), rank)), std::cref(each)));
    Result<store::Job> leader = follow(context, job.id, each);
    const auto recorded = followersOf(context.store(), job);
    logIfFailed(recorded);
    const bool allAnswer = leader && !lostANode(*leader) && recorded && !recorded->isEmpty();
    const auto giveUpAt = std::chrono::steady_clock::now() + (allAnswer ? 60s : lastWordsOfLost);
    for (const std::future<void> &follower : followers)
        follower.wait_until(giveUpAt);
    enough.request_stop();
    return leader;
}

Result<store::Job> withOwnOutputs(Context &context, store::Job job, Asking asking,
                                  const std::stop_token &stop)
{
    SORTIE_LET(followers, endedFollowers(context, job, asking, stop));
    for (const store::Job &follower : followers)
        job.status.outputCount -= std::min(job.status.outputCount, follower.status.outputCount);
    return job;
}

Result<Manifest> addFollowersOutputs(Context &context, const store::Job &job, Manifest own, Asking asking,
                                     const link::Transfer &transfer)
{
    if (job.request.node.count == 1 || own.size() >= job.status.outputCount)
        return own;
    std::map<std::string, Digest> taken;
    for (const Entry &entry : own)
        taken.emplace(entry.path, entry.digest);
    SORTIE_LET(followers, endedFollowers(context, job, asking, transfer.stop));
    for (const store::Job &follower : followers) {
        Result<Manifest> theirs = fetchOutputs(context, follower, asking, transfer);
        // Of a failed job, what can be had will do.
        if (!theirs && (transfer.stop.stop_requested() || store::isFailure(theirs.error()) ||
                        theirs.error().code == ErrorCode::DiskFull ||
                        (job.status.state == JobState::Succeeded && theirs.error().code != ErrorCode::Gone)))
            return theirs.error();
        for (Entry &entry : theirs.valueOr({})) {
            const std::string from = outputsFolder(follower.id).toStdString() + "/" + entry.path;
            const auto [earlier, isNew] = taken.emplace(entry.path, entry.digest);
            if (!isNew && earlier->second == entry.digest)
                continue;
            if (!isNew)
                entry.path = "rank-" + std::to_string(follower.request.node.rank) + "/" + entry.path;
            SORTIE_TRY(linkOrCopy(from, outputsFolder(job.id).toStdString() + "/" + entry.path));
            own.push_back(std::move(entry));
        }
    }
    std::ranges::sort(own, {}, &Entry::path);
    return own;
}

} // namespace sortie::jobs
