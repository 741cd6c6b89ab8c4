#pragma once

#include "agent/job/jobfolder.h"

#include <functional>
#include <optional>

namespace sortie::agent {

/// What a compute node asks of the login node.
struct Errand {
    /// The numbers are stored: only append.
    enum class Kind : std::uint8_t { Environment, Upload, Mail, Webhook };

    Kind kind = Kind::Environment;
    std::string jobId; ///< Of the node that asks.
    std::vector<std::string> details;
};

/// Slurm's compute nodes often have no internet. So a job that needs it has an attendant on the login node,
/// which fetches before the job may start, and then runs errands for the job's nodes. They meet in the folder
/// "login" of the leader's job. Whatever the attendant does not do, a node tries by itself.
class LoginNode {
public:
    /// The attendant holds the first for as long as it lives, and the second until it has fetched.
    static constexpr const char *attendingLock = "attending";
    static constexpr const char *fetchingLock = "fetching";

    explicit LoginNode(const JobFolder &leader) : m_folder(leader.path("login")) {}
    LoginNode(const Home &home, const protocol::JobRequest &request);

    [[nodiscard]] std::string path(const std::string &name = {}) const { return m_folder + "/" + name; }
    [[nodiscard]] bool isAttended() const;
    [[nodiscard]] bool isFetching() const;

    /// Where the attendant keeps the status and the scripts of one piece of work.
    [[nodiscard]] JobFolder bench(const std::string &name) const;
    /// That of the fetching. Its warnings say what could not be fetched.
    [[nodiscard]] JobFolder fetchingBench() const { return bench("fetch"); }

    /// Gives the status with which the errand ended, or nothing if it was not taken on. `wait` waits until
    /// its argument holds, and returns false to give up.
    using Wait = std::function<bool(const std::function<bool()> &)>;
    [[nodiscard]] std::optional<protocol::JobStatus> ask(const Errand &errand, const Wait &wait = {}) const;

    /// For the attendant. `run` is also told whether the errand is still wanted. Returns how many there were.
    using Run =
        std::function<std::optional<protocol::JobStatus>(const Errand &, const std::function<bool()> &)>;
    [[nodiscard]] int runErrands(const Run &run) const;

private:
    std::string m_folder;
};

} // namespace sortie::agent
