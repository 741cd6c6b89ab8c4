#pragma once

#include "agent/job/jobfolder.h"

/// A job's path that does not move: a link in its own folder, which never leads to another job's files.
namespace sortie::agent {

/// In one step. Where that fails, as on a full disk, the job is left with no link.
Result<void> pointLinkAt(const JobFolder &job, const std::string &folder);

/// Gives a job that has had a workspace its link, and leaves one that is there.
Result<void> ensureLink(const JobFolder &job);

/// Whether the job's link leads to the workspace, or would if it had one.
bool leadsTo(const JobFolder &job, const std::string &workspace);

/// Whether a visitor has asked that the job keep its workspace.
bool keepsWorkspace(const JobFolder &job);

} // namespace sortie::agent
