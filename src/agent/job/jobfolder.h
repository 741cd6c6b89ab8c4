#pragma once

#include "agent/job/home.h"
#include "platform/files.h"
#include "protocol/job.h"

namespace sortie::agent {

/// One job's files on the machine. Its runner holds "lock" for as long as it lives.
class JobFolder {
public:
    /// Whether or not the job exists yet.
    static Result<JobFolder> at(const Home &home, const std::string &id);
    static Result<JobFolder> existing(const Home &home, const std::string &id);

    [[nodiscard]] const std::string &id() const { return m_id; }
    [[nodiscard]] std::string path(const std::string &name = {}) const { return m_path + "/" + name; }
    [[nodiscard]] bool exists() const { return pathExists(path("request.json")); }

    [[nodiscard]] Result<protocol::JobRequest> request() const;
    /// As last written. For the truth about a job whose runner may have died, see settledStatus().
    [[nodiscard]] protocol::JobStatus writtenStatus() const;
    Result<void> writeStatus(const protocol::JobStatus &status) const;

    /// Where the job's files are now: its workspace or, once another job has that, where they were moved.
    [[nodiscard]] std::string filesFolder() const;

private:
    JobFolder(std::string path, std::string id) : m_path(std::move(path)), m_id(std::move(id)) {}

    std::string m_path;
    std::string m_id;
};

/// Holds the job's secrets, from its submission to its end.
inline constexpr const char *heldFile = "held.json";

bool isScheduled(const JobFolder &job);

/// The replicas of a deployment's version count from 1.
JobFolder replicaOf(const JobFolder &job, std::size_t number);
/// With those that have ended.
std::vector<JobFolder> replicasOf(const JobFolder &job);

} // namespace sortie::agent
