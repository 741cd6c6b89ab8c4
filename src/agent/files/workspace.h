#pragma once

#include "agent/files/tree.h"
#include "agent/jobfolder.h"
#include "base/fd.h"

namespace sortie::agent {

/// A folder that one job has to itself while `lock` is open.
///
/// A project has as many of them as it ever had jobs at once. An idle one is reused: what its last job wrote
/// is moved to that job's own folder, and only the files that differ are written.
struct Workspace {
    std::string folder;
    Fd lock;

    /// Takes the first idle folder of the project, and clears it of all but unchanged uploaded files.
    static Result<Workspace> claim(const Home &home, const protocol::JobRequest &request);

    /// Makes it hold exactly the job's uploaded files.
    Result<void> fill(const Home &home, const protocol::JobRequest &request,
                      const std::function<bool()> &shouldStop) const;

    protocol::Manifest held; ///< What claim() left in it.
};

/// Keeps the job's workspace from being reused while the result is open, as for a console in it.
Fd visitWorkspaceOf(const JobFolder &job);

/// Deletes what a finished job wrote to its workspace, if that is still there and idle.
void clearWorkspaceOf(const JobFolder &job);

} // namespace sortie::agent
