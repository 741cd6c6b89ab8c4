#pragma once

#include "agent/job/jobfolder.h"
#include "net/transferpool.h"

namespace sortie::agent {

/// Sends the record that protocol/jobrecord.h describes. Call it before the last status is published, since
/// that lets the machine be released.
Result<void> uploadRecord(const JobFolder &job, const protocol::JobRequest &request,
                          const protocol::JobStatus &status, net::TransferSettings settings);

} // namespace sortie::agent
