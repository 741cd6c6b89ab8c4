#pragma once

#include "agent/job/home.h"

/// A project gets a workspace for each job that runs at the same time as others. These take them back.
/// `dropWorkspace` is Workspace::dropIfIdle().
namespace sortie::agent {

/// After a job has ended or was removed. A project keeps its first few, and the others for as long as more
/// jobs are likely to come for them. It reads no job unless a project has more than those few.
void dropSpareWorkspaces(const Home &home, void (*dropWorkspace)(const Home &, const std::string &));

/// After a job was removed: all of its project's, if that was the last one.
void dropWorkspacesIfUnused(const Home &home, const std::string &store,
                            void (*dropWorkspace)(const Home &, const std::string &));

} // namespace sortie::agent
