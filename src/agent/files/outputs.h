#pragma once

#include "agent/jobfolder.h"

namespace sortie::agent {

/// Links the job's outputs into its own folder, where no later job touches them, lists them with their
/// digests in "outputs.manifest", and counts them in `status`.
Result<void> keepOutputs(const JobFolder &job, const protocol::JobRequest &request,
                         protocol::JobStatus &status);

} // namespace sortie::agent
