#pragma once

#include "jobs/follow.h"
#include "link/sync/transfer.h"
#include "protocol/manifest.h"

/// What is done for all of a job's nodes at once.
namespace sortie::jobs {

/// follow() for a job and its followers. The callbacks come one at a time, on any thread, for any of them.
/// The result is the leader's: a follower that is out of reach does not hold it up.
Result<store::Job> followAllRanks(Context &context, const store::Job &job, const Following &how);

/// A leader counts its followers' outputs among its own. This is the job with only those on its own machine.
Result<store::Job> withOwnOutputs(Context &context, store::Job job, Asking asking,
                                  const std::stop_token &stop);

/// Fetches the followers' outputs, and adds them to the leader's, whose list is `own`. A file that differs
/// from an earlier rank's at the same path goes below "rank-N".
Result<protocol::Manifest> addFollowersOutputs(Context &context, const store::Job &job,
                                               protocol::Manifest own, Asking asking,
                                               const link::Transfer &transfer);

} // namespace sortie::jobs
