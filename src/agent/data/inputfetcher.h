#pragma once

#include "agent/data/activity.h"
#include "agent/data/cache.h"
#include "agent/job/loginnode.h"
#include "agent/steps/processmonitor.h"

#include <deque>

namespace sortie::agent {

struct CachedFiles {
    const CachedCopy *copy = nullptr;
    std::string file; ///< Set if the source is one file: its name in the copy.
};

/// An archive that is on the machine.
struct ArchiveFile {
    std::string path;
    std::string name; ///< As the user knows it, which tells how to name the contents of one compressed file.
    Digest version;
};

Error notOneArchive(const std::string &shownName);

/// Downloads and unpacks a job's inputs into the machine's cache, and keeps them there until it is destroyed.
class InputFetcher {
public:
    static constexpr const char *stepName = "download";

    /// `dropSpares` has the machine's caches give way until so many bytes are free: see Room::make().
    InputFetcher(const Home &home, net::TransferSettings settings, Journal &journal,
                 ProcessMonitor &processMonitor, std::function<void(std::uint64_t)> dropSpares);

    /// For a bucket's or a web address.
    Result<CachedFiles> download(const protocol::InputRequest &input);
    Result<CachedFiles> unpack(const protocol::InputRequest &input, const ArchiveFile &archive);

    /// On a login node: downloads, and notes which copy that gave.
    Result<void> downloadFor(const LoginNode &login, const protocol::InputRequest &input);
    /// They stay in the cache for as long as they live.
    std::deque<CachedCopy> takeCopies() { return std::exchange(m_copies, {}); }
    /// On a compute node: download() falls back on those copies.
    void useCopiesOf(const LoginNode &login) { m_login = login; }

    /// Whether there is an object at a bucket's address, or any below it.
    Result<bool> exists(const std::string &address);
    /// The record of the prepare step that creates a bucket's address; empty where there is none.
    Result<std::string> readRecordOf(const std::string &address);
    Result<void> writeRecordOf(const std::string &address, const std::string &bytes);

private:
    Result<CachedFiles> run(const std::function<Result<CachedFiles>(net::TransferPool &)> &work);
    /// For a short exchange, which does not show among the job's steps.
    Result<void> ask(const std::function<Result<void>(net::TransferPool &)> &work);
    Result<CachedFiles> downloadWith(net::TransferPool &pool, const protocol::InputRequest &input);
    [[nodiscard]] std::string folderOf(const protocol::InputRequest &input) const;
    /// The login node's copy, unless this node can ask the source for a newer one.
    std::optional<CachedFiles> copyOfLoginNode(const protocol::InputRequest &input,
                                               const std::stop_token &stop);
    Result<void> fill(net::TransferPool &pool, const CachedCopy &copy, const net::Source &source,
                      const protocol::InputRequest &input);
    Result<void> extract(net::TransferPool &pool, const CachedCopy &copy, const std::string &archive,
                         const std::string &shownName);
    Result<Fd> waitForTurn(const std::string &sourceFolder, const std::string &shownName,
                           const std::stop_token &stop);

    const Home &m_home;
    net::TransferSettings m_settings;
    ProcessMonitor &m_processMonitor;
    Activity m_activity;
    std::function<void(std::uint64_t)> m_dropSpares;
    std::deque<CachedCopy> m_copies;
    std::string m_lastDownload; ///< As downloadFor() notes it.
    std::optional<LoginNode> m_login;
    bool m_isOffline = false;
};

/// Whether the input is what the job's prepare step puts in a bucket, and so must wait for that.
bool followsPrepare(const protocol::InputRequest &input, const protocol::JobRequest &request);

/// Whether the job's list of steps has InputFetcher::stepName.
bool fetchesInputs(const protocol::JobRequest &request);

} // namespace sortie::agent
