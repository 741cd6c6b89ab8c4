#include "agent/job/joblink.h"
#include "agent/serve/requests.h"
#include "base/log.h"
#include "base/phrase.h"
#include "platform/process.h"
#include "protocol/visit.h"

#include <fcntl.h>
#include <thread>

namespace sortie::agent {

using namespace protocol;

/// Those of an earlier release have no link, nor has one whose disk was full.
static void linkAllJobs(const Home &home)
{
    for (const std::string &id : listFolder(home.path("jobs"))) {
        if (const Result<JobFolder> job = JobFolder::at(home, id))
            debugIfFailed(ensureLink(*job));
    }
}

void addVisitRequests(Server &server, const Home &home)
{
    std::thread(linkAllJobs, home).detach();
    server.on<VisitFolder>([&](const VisitFolder &request, Bodies &bodies) -> Result<void> {
        if (request.id.empty()) {
            const std::string user = valueOf(currentVariables(), "HOME");
            bodies.reply = pathExists(user) ? user : "/";
            return {};
        }
        SORTIE_LET(job, JobFolder::existing(home, request.id));
        if (job.writtenStatus().folder.empty())
            return Error{ErrorCode::NotFound,
                         phrase("Job %1 has no folder. A job gets one when it starts.", request.id)};
        SORTIE_TRY(openFile(job.path(keepMarkName), O_WRONLY | O_CREAT));
        bodies.reply = job.path(jobLinkName);
        return ensureLink(job);
    });
}

} // namespace sortie::agent
