#pragma once

#include "agent/job/jobfolder.h"
#include "protocol/queue.h"

namespace sortie::agent {

/// The job's status. If its runner died without a last word, this first ends the job's processes, saves its
/// outputs and records the failure.
protocol::JobStatus settledStatus(const JobFolder &job);

/// Ends a job that has no runner to do so: closes its steps, saves its outputs and writes `status`.
Result<void> closeAbandoned(const JobFolder &job, protocol::JobStatus &status);

/// Records what the scheduler says of a job's end.
Result<void> settleJob(const JobFolder &job, const protocol::SettleJob &request);

} // namespace sortie::agent
