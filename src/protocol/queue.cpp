#include "protocol/queue.h"

#include "protocol/fields.h"

#include <csignal>

namespace sortie::protocol {

// clang-format off
MESSAGE(ExplainWait, id, reason, message, namesRank)
MESSAGE(SettleJob, id, reason, message, namesRank)
// clang-format on

bool isVagueFailure(const JobStatus &status)
{
    // Slurm signals all of a job's processes at once, so a step may die before its agent hears why.
    return status.state == JobState::Failed &&
           (status.reason.is(Reason::Vague) ||
            (status.reason.is(Reason::OfStep) && status.exitCode == 128 + SIGTERM));
}

} // namespace sortie::protocol
