#pragma once

#include "agent/job/jobfolder.h"
#include "protocol/manifest.h"

#include <set>

namespace sortie::agent {

/// The files below `folder` that a pattern of io.outputs names. One that matches a folder takes all that is
/// in it. An input's unchanged files count only where the pattern begins inside that input.
std::set<std::string> outputsMatching(const std::string &folder, const std::string &pattern);

/// Lists the job's outputs with their digests in "outputs.manifest", counts them in `status`, and links them
/// into its own folder. It needs no free space: what cannot be linked is read where the job left it, and a
/// list that cannot be written is made again when it is asked for.
protocol::Manifest keepOutputs(const JobFolder &job, const protocol::JobRequest &request,
                               protocol::JobStatus &status);

/// The encoded list of a job's outputs, which is empty until the job has ended.
std::string outputsOf(const JobFolder &job);

/// Before the job's workspace is cleared, which would make it impossible to list them.
Result<void> secureOutputs(const JobFolder &job, const protocol::JobStatus &status);

/// Where an output can be read.
std::string placeOfOutput(const JobFolder &job, const std::string &path);

} // namespace sortie::agent
