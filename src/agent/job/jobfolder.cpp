#include "agent/job/jobfolder.h"

#include "base/phrase.h"
#include "base/textutil.h"
#include "protocol/codec.h"

#include <unistd.h>

namespace sortie::agent {

using namespace protocol;

Result<JobFolder> JobFolder::at(const Home &home, const std::string &id)
{
    if (!isSafeRelativePath(id) || contains(id, "/"))
        return Error{ErrorCode::BadInput, phrase("\"%1\" cannot name a job.", id)};
    return JobFolder(home.path("jobs/" + id), id);
}

Result<JobFolder> JobFolder::existing(const Home &home, const std::string &id)
{
    SORTIE_LET(job, at(home, id));
    if (!job.exists())
        return Error{ErrorCode::NotFound, phrase("There is no job %1 in %2.", id, home.root)};
    return job;
}

Result<JobRequest> JobFolder::request() const
{
    SORTIE_LET(json, readFile(path("request.json")));
    SORTIE_LET(request, fromJson<JobRequest>(json));
    if (request.version > journalVersion)
        return Error{ErrorCode::Unsupported,
                     phrase("Job %1 has a journal of version %2, from a newer Sortie. Update this one.", m_id,
                            request.version)};
    return request;
}

JobStatus JobFolder::writtenStatus() const
{
    return fromJson<JobStatus>(readFile(path("status.json")).valueOr({}))
        .valueOr({.state = JobState::Running});
}

Result<void> JobFolder::writeStatus(const JobStatus &status) const
{
    if (!isFinal(status.state))
        return replaceFile(path("status.json"), toJson(status), 0666, Durability::Cached);
    ::unlink(path("reserve").c_str());
    const Result<void> written = replaceFile(path("status.json"), toJson(status));
    ::unlink(path(heldFile).c_str());
    return written;
}

std::string JobFolder::filesFolder() const
{
    const std::string workspace = writtenStatus().folder;
    const std::string owner = readFile(workspace + ".owner").valueOr({});
    const bool isReplicas = owner.starts_with(m_id + ".r");
    return owner == m_id || isReplicas ? workspace : path("files");
}

bool isScheduled(const JobFolder &job)
{
    return pathExists(job.path(heldFile));
}

JobFolder replicaOf(const JobFolder &job, std::size_t number)
{
    return *JobFolder::at(Home{parentOf(parentOf(parentOf(job.path("file"))))},
                          job.id() + ".r" + std::to_string(number));
}

std::vector<JobFolder> replicasOf(const JobFolder &job)
{
    std::vector<JobFolder> replicas;
    while (pathExists(replicaOf(job, replicas.size() + 1).path()))
        replicas.push_back(replicaOf(job, replicas.size() + 1));
    return replicas;
}

} // namespace sortie::agent
