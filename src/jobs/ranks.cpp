#include "jobs/ranks.h"

#include "protocol/ranks.h"
#include "support/text.h"

namespace sortie::jobs {

store::Read<QList<store::Job>> followersOf(const store::Store &store, const store::Job &job)
{
    QList<store::Job> followers;
    for (int rank = 1; rank < job.request.node.count && !job.isFollower(); ++rank) {
        SORTIE_LET(follower, store.findJob(toQt(protocol::idOfRank(job.id.toStdString(), rank))));
        if (follower)
            followers.append(*follower);
    }
    return followers;
}

store::Read<QList<store::Job>> ranksOf(const store::Store &store, const store::Job &job)
{
    SORTIE_LET(followers, followersOf(store, job));
    return QList{job} + followers;
}

bool lostANode(const store::Job &job)
{
    return job.status.reason == EndReason::NodeLost || job.status.reason == EndReason::NodeUnreachable;
}

std::string rankFolder(const store::Job &follower)
{
    return "rank-" + std::to_string(follower.request.node.rank) + "/";
}

} // namespace sortie::jobs
