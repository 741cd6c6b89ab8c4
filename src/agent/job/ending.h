#pragma once

#include "protocol/job.h"

namespace sortie::agent {

/// Why a job cannot go on.
struct Ending {
    protocol::JobState state = protocol::JobState::Failed;
    Reason reason;
    Message message;
    std::string detail;
    int exitCode = -1;
    Message firstFailure; ///< See JobStatus.
};

/// Empty while the job may go on.
using Outcome = std::optional<Ending>;

/// For a failure of the agent's own work.
Ending endingFor(const Error &error);

/// Names the cause of a failed step, and its remedy, from the end of its output.
/// `memoryRanOut` says that the kernel killed some process for memory while the step ran.
Ending diagnose(const std::string &step, int exitCode, std::string_view output, bool memoryRanOut);

} // namespace sortie::agent
