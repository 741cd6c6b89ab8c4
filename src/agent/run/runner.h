#pragma once

#include "agent/job/jobfolder.h"
#include "protocol/messages.h"

namespace sortie::agent {

/// Forks, and runs the job to its end in the child. Standard input holds its StartJob, for the credentials
/// and the delivery, and descriptor 3 its lock. Returns the exit status.
int runDetached(const Home &home, const std::string &jobId);

/// Runs the job to its end in this process, whose variables hold its secrets.
void runHere(const Home &home, const JobFolder &job, const protocol::JobRequest &request,
             const protocol::StartJob &start);

} // namespace sortie::agent
