#include "jobs/allranks.h"

#include "base/wait.h"
#include "jobs/ranks.h"
#include "protocol/ranks.h"
#include "support/text.h"

#include <future>

namespace sortie::jobs {

using namespace protocol;
using namespace std::chrono_literals;

namespace {

/// How long the followers' last words may take after the leader's, if one of them may be out of reach.
constexpr auto lastWordsOfLost = 3s;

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

} // namespace sortie::jobs
