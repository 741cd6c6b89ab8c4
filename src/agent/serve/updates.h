#pragma once

#include "agent/job/jobfolder.h"
#include "protocol/watch.h"

/// Both look at the files instead of asking the kernel to report changes, which network file systems do not
/// do. The journals' new bytes are appended to `body`.
namespace sortie::agent {

Result<protocol::JobUpdate> followJob(const Home &home, const protocol::FollowJob &request,
                                      std::string &body);
protocol::MachineUpdate watchJobs(const Home &home, const protocol::WatchJobs &request, std::string &body);

} // namespace sortie::agent
