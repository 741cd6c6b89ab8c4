#pragma once

#include "store/store.h"

namespace sortie::jobs {

/// The further nodes of a leader, by rank, as far as its launch recorded them. None for any other job.
store::Read<QList<store::Job>> followersOf(const store::Store &store, const store::Job &job);

/// The job, and then its followers.
store::Read<QList<store::Job>> ranksOf(const store::Store &store, const store::Job &job);

bool lostANode(const store::Job &job);

/// "rank-N/": where a follower's outputs go among its leader's, when they must be kept apart.
std::string rankFolder(const store::Job &follower);

} // namespace sortie::jobs
