#pragma once

#include "agent/files/layers.h"
#include "agent/job/jobfolder.h"
#include "platform/fd.h"

namespace sortie::agent {

/// A folder that one job has to itself for as long as this lives.
///
/// A project has as many of them as it ever had jobs at once. An idle one is reused: what its last job wrote
/// is moved to that job's own folder, and only the files that differ are written.
///
/// A workspace that was opened in an editor is retired instead: it stays with its job, and its number is
/// never used again. An editor and its tools remember the path behind the job's link, for longer than any
/// lock lives.
class Workspace {
public:
    /// Takes the first idle folder of the project, and clears it of all but unchanged uploaded files.
    static Result<Workspace> claim(const Home &home, const protocol::JobRequest &request);

    [[nodiscard]] const std::string &folder() const { return m_folder; }
    Layers &layers() { return m_layers; }

    /// Makes it hold exactly the job's uploaded files.
    Result<void> fill(const Home &home, const protocol::JobRequest &request, const Tree::Filling &filling);

    /// Deletes what a finished job wrote to its workspace, if that is still there and idle.
    static void clearOf(const JobFolder &job);
    /// Hands its last job what that wrote, and deletes the copies, unless the workspace is in use.
    static void dropIfIdle(const Home &home, const std::string &folder);

private:
    Workspace(std::string folder, Fd lock);

    /// Hands the last job what it wrote, and makes `owner` the next. Empty for none.
    Result<void> takeOver(const Home &home, const std::string &owner, bool isShared);
    Result<void> vacate(const Home &home, bool isShared);
    /// Takes over the copies of data that a retired workspace has no more use for.
    void inheritLayers(Workspace &retired);
    /// Calls `dispose` with a folder and the paths in it that the last job wrote, for each of the copies.
    Result<void> takeStrays(
        const std::function<Result<void>(const std::string &, const std::vector<std::string> &)> &dispose);

    std::string m_folder;
    Fd m_lock;
    std::optional<Tree> m_project;
    Layers m_layers;
};

/// Keeps the job's workspace from being reused while the result is open, as for a console in it.
Fd visitWorkspaceOf(const JobFolder &job);

} // namespace sortie::agent
