#pragma once

#include "agent/job/journal.h"
#include "net/transferpool.h"

namespace sortie::agent {

/// Runs transfers on a thread, and shows them in the job's log and status from the runner's own.
class Activity {
public:
    /// Waits a moment, or until the work ends. It returns false if the work is to stop.
    using Pause = std::function<bool(const std::function<bool()> &hasEnded)>;

    /// `step` is its name in the job's list of steps.
    Activity(Journal &journal, std::string step) : m_journal(journal), m_step(std::move(step)) {}

    /// The work's pool has `settings`, with a stop and a way to report of its own.
    Result<void> run(net::TransferSettings settings, const Pause &pause,
                     const std::function<Result<void>(net::TransferPool &)> &work);

    // These are for the work.

    void note(const Message &text);
    /// Notes "Downloading X: 3 files, 2 GB.", and from then on how far that has come.
    void begin(const std::string &title, const std::string &contents, std::uint64_t bytes);
    /// Notes "Downloaded 2 GB in 20 s, at 100 MB/s."
    void end(const std::string &verb);

private:
    void show();
    void noteRetry(const Error &error);

    Journal &m_journal;
    std::string m_step;
    std::atomic<std::int64_t> m_done = 0;
    std::mutex m_mutex; ///< For all below.
    std::string m_title;
    std::uint64_t m_total = 0;
    double m_start = 0;
    double m_nextNote = 0;
    double m_nextPublish = 0;
    double m_nextRetryNote = 0;
};

/// What a job's transfers go by: its credentials, and SORTIE_TRANSFER_PATIENCE among its variables.
net::TransferSettings transferSettingsOf(const protocol::JobRequest &request,
                                         const std::map<std::string, std::string> &credentials);

/// Asks once what is at the address, and waits only seconds for a firewall that does not answer.
Result<void> tryOnce(net::TransferSettings settings, const std::string &address);

/// "1 file", "12 files".
std::string countOfFiles(std::size_t count);

} // namespace sortie::agent
