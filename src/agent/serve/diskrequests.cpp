#include "agent/run/workspace.h"
#include "agent/serve/requests.h"
#include "agent/status/lostjob.h"
#include "agent/storage/fetchedoutputs.h"
#include "agent/storage/survey.h"
#include "base/phrase.h"
#include "protocol/holdings.h"

namespace sortie::agent {

using namespace protocol;

/// A job whose runner has died would otherwise keep all that it used.
static void settleJobs(const Home &home)
{
    for (const std::string &id : listFolder(home.path("jobs"))) {
        if (const Result<JobFolder> job = JobFolder::existing(home, id))
            settledStatus(*job);
    }
}

void addDiskRequests(Server &server, const Home &home)
{
    server.on<MeasureStorage>([&](const MeasureStorage &, Bodies &) {
        settleJobs(home);
        return measureStorage(home, Workspace::dropIfIdle);
    });

    server.on<CleanStorage>([&](const CleanStorage &, Bodies &) {
        settleJobs(home);
        return cleanStorage(home, Workspace::dropIfIdle);
    });

    server.on<DropOutputs>([&](const DropOutputs &request, Bodies &bodies) -> Result<DroppedOutputs> {
        SORTIE_LET(job, JobFolder::existing(home, request.id));
        if (!isFinal(settledStatus(job).state))
            return Error{ErrorCode::Busy, phrase("Job %1 is still running. Cancel it first.", request.id)};
        SORTIE_LET(list, decompress(bodies.request));
        SORTIE_LET(fetched, decodeManifest(list));
        return DroppedOutputs{dropOutputs(job, fetched)};
    });
}

} // namespace sortie::agent
