#include "workflows/launch/review.h"

#include "plan/gpus.h"
#include "workflows/launch/access.h"
#include "workflows/launch/data/datacheck.h"

namespace sortie::core {

Result<Review> review(jobs::Context &context, const Plan &plan, const QString &target,
                      const std::stop_token &stop)
{

    Launch launch{.plan = plan, .target = target, .nodes = nodesOf(plan, exampleId, target), .stop = stop};
    SORTIE_LET(placement, placementFor(context, launch));
    SORTIE_LET(access, checkAccess(launch));
    SORTIE_LET(data, checkData(context, launch));
    launch.downloadBytes = data.downloadBytes;
    SORTIE_LET(result, placement->review(launch));
    result.data = data.notes;
    result.warnings += access.warnings + data.warnings;
    return result;
}

} // namespace sortie::core
