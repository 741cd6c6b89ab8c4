#pragma once

#include "agent/job/jobfolder.h"
#include "protocol/queue.h"

/// Jobs that a scheduler starts, perhaps on another machine that shares the folder. Locks and boot ids say
/// nothing about such a job: only its scheduler knows whether it lives.
namespace sortie::agent {

/// A worker writes "taken" and then looks for "cancel"; a client does the reverse. So one sees the other.
inline constexpr const char *takenFile = "taken";

/// Writes all that the job needs to start with no client there.
Result<void> holdJob(const JobFolder &job, const protocol::StartJob &start);

/// `written`, with the queue's reason, or what the login node is fetching, while the job is held. A held job
/// that was cancelled ends here.
protocol::JobStatus scheduledStatus(const JobFolder &job, protocol::JobStatus written);

Result<void> explainWait(const JobFolder &job, const protocol::ExplainWait &request);
void forgetWait(const JobFolder &job);

protocol::JobStatus cancelBeforeStart(const JobFolder &job);

} // namespace sortie::agent
