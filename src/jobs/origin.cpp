#include "jobs/origin.h"

#include "platform/files.h"
#include "protocol/service.h"
#include "store/localfiles.h"

namespace sortie::jobs {

bool mayMakeVersion(const store::Job &job)
{
    return job.status.state == protocol::JobState::Succeeded && job.status.outputCount > 0 &&
           !job.isService() && !job.isFollower();
}

Result<void> fetchOrigin(link::AgentLink &agent, const store::Job &job, const std::stop_token &stop)
{
    if (!mayMakeVersion(job) || pathExists(originPath(job.id)))
        return {};
    SORTIE_LET(answer,
               agent.call(protocol::ReadFile{job.id.toStdString(), true}, stop, protocol::originFile));
    return replaceFile(originPath(job.id), answer.body, 0600, Durability::Cached);
}

} // namespace sortie::jobs
