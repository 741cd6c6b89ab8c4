#pragma once

#include "agent/job/jobfolder.h"
#include "protocol/queue.h"

/// Jobs that a scheduler starts, perhaps on another machine that shares the folder. Locks and boot ids say
/// nothing about such a job: only its scheduler knows whether it lives.
namespace sortie::agent {

/// Holds the job's secrets, from its submission to its end.
inline constexpr const char *heldFile = "held.json";

bool isScheduled(const JobFolder &job);

/// Writes all that the job needs to start with no client there.
Result<void> holdJob(const JobFolder &job, const protocol::StartJob &start);

/// `written`, with the queue's reason while the job is held. A held job that was cancelled ends here.
protocol::JobStatus scheduledStatus(const JobFolder &job, protocol::JobStatus written);

Result<void> explainWait(const JobFolder &job, const protocol::ExplainWait &request);
Result<void> settleJob(const JobFolder &job, const protocol::SettleJob &request);

/// Runs a held job in this process, which may be the first of a container. Returns the exit status.
int work(const Home &home, const std::string &leaderId, const std::string &rank);

} // namespace sortie::agent
