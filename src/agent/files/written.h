#pragma once

#include "agent/job/jobfolder.h"

#include <set>

/// The outputs of a job whose spec names none: all that it wrote from its run step on.
namespace sortie::agent {

/// Notes the moment by the clock of the job's file system, which on a cluster is not the machine's own.
void markStartOfRun(const JobFolder &job);

struct Written {
    std::set<std::string> kept;
    /// Downloaded datasets and credentials. Caches and environments can be made again, and are not listed.
    std::vector<std::string> leftBehind;
};

Written findWritten(const JobFolder &job, const protocol::JobRequest &request,
                    const protocol::JobStatus &status);

/// Whether the path, with its links followed, is still below the folder.
bool liesInside(const std::string &folder, const std::string &path);

} // namespace sortie::agent
