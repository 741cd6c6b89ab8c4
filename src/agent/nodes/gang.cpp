#include "agent/nodes/gang.h"

#include "protocol/ranks.h"

namespace sortie::agent {

using namespace protocol;

std::optional<JobStatus> GangSettings::statusOf(int rank) const
{
    const Result<JobFolder> job = JobFolder::existing(home, idOfRank(node.lead, rank));
    if (!job)
        return std::nullopt;
    listFolder(job->path()); // Makes an NFS client forget what it knew of the folder.
    return job->writtenStatus();
}

int GangSettings::firstPort() const
{
    return node.port > 0 ? node.port : defaultNodePort;
}

Ending endingOf(const JobStatus &status)
{
    return {status.state, status.reason, status.message, status.detail, status.exitCode};
}

NodeStatus statusOf(const Ending &ending)
{
    return {{.state = ending.state,
             .reason = ending.reason,
             .message = ending.message,
             .detail = ending.detail,
             .exitCode = ending.exitCode}};
}

std::string firewallAdvice()
{
    return " The nodes need a network in common, with all TCP ports open between them: check their firewalls.";
}

} // namespace sortie::agent
