#pragma once

#include "agent/data/inputfetcher.h"
#include "agent/files/hostlinks.h"
#include "agent/job/ending.h"
#include "agent/run/workspace.h"

#include <future>

namespace sortie::agent {

/// Puts a job's inputs and prepared data into its workspace, as files that no other job can see.
///
/// Data that is too large to copy is shared instead, as links to files that nobody may write to.
class JobData {
public:
    JobData(const Home &home, const protocol::JobRequest &request, Workspace &workspace,
            InputFetcher &fetcher, Journal &journal, ProcessMonitor &processMonitor);

    /// Those that the prepare step puts in a bucket come after it, and all others before.
    Result<void> addInputs(bool afterPrepare);
    /// `shownName` is for the log.
    Result<void> add(const std::string &layer, const Contents &contents, const std::string &shownName);

    /// Differs whenever one of the inputs so far does.
    [[nodiscard]] std::string versions() const;

    /// Root may write to any file. From here on, the processes that the job starts may not.
    void protectSharedFiles() const;
    /// A failure if a shared file was changed all the same, by this job or another.
    [[nodiscard]] Outcome checkSharedFiles() const;

private:
    Result<void> addInput(const protocol::InputRequest &input);
    Result<CachedFiles> unpack(const protocol::InputRequest &input);
    bool hasRoomFor(std::uint64_t bytes);

    const Home &m_home;
    const protocol::JobRequest &m_request;
    Workspace &m_workspace;
    InputFetcher &m_fetcher;
    Journal &m_journal;
    ProcessMonitor &m_processMonitor;
    HostLinks m_hostLinks;
    std::string m_versions;
    std::vector<std::string> m_hostPaths;
    std::vector<SharedFile> m_shared;
    std::vector<std::future<void>> m_cleaning;
};

} // namespace sortie::agent
