#pragma once

#include "agent/jobfolder.h"

namespace sortie::agent {

/// The job's status. If its runner died without a last word, this first ends the job's processes, saves its
/// outputs and records the failure.
protocol::JobStatus settledStatus(const JobFolder &job);

} // namespace sortie::agent
