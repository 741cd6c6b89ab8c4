#pragma once

#include "jobs/follow.h"

/// What is done for all of a job's nodes at once.
namespace sortie::jobs {

/// follow() for a job and its followers. The callbacks come one at a time, on any thread, for any of them.
/// The result is the leader's: a follower that is out of reach does not hold it up.
Result<store::Job> followAllRanks(Context &context, const store::Job &job, const Following &how);

} // namespace sortie::jobs
