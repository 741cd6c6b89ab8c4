#include "plan/placement.h"

#include "protocol/codec.h"
#include "support/json.h"
#include "support/text.h"
#include "targets/cloud/rentedplacement.h"
#include "targets/kubernetes/clusterplacement.h"
#include "targets/slurm/slurmplacement.h"
#include "targets/ssh/groups.h"
#include "targets/ssh/hostplacement.h"
#include "targets/targets.h"

namespace sortie::app {

Result<std::unique_ptr<Placement>> placementFor(jobs::Context &context, const QString &target)
{
    using Made = std::unique_ptr<Placement>;
    SORTIE_LET(kind, jobs::kindOf(context.store(), target));
    if (kind == jobs::TargetKind::Kubernetes)
        return Made(new ClusterPlacement(context));
    if (kind == jobs::TargetKind::Cloud || kind == jobs::TargetKind::Machine)
        return makeRentedPlacement(context);
    if (kind == jobs::TargetKind::Slurm)
        return makeSlurmPlacement(context, target);
    SORTIE_LET(hosts, jobs::membersOf(context.store(), target));
    return Made(new HostPlacement(context, hosts));
}

QJsonObject describeLaunch(const Launch &launch)
{
    QJsonObject request = jsonObjectIn(protocol::toJson(launch.nodes.front().request));
    request.remove("id");
    request.remove("manifest");
    const Plan &plan = launch.plan;
    return {{"target", launch.target},
            {"files", qint64(plan.workspace ? plan.workspace->fileCount() : 0)},
            {"bytes", qint64(plan.workspaceBytes())},
            {"request", request}};
}

Result<QString> preview(jobs::Context &context, const Plan &plan, const QString &target)
{
    SORTIE_LET(placement, placementFor(context, target));
    return placement->preview({plan, target, nodesOf(plan, exampleId, target)});
}

} // namespace sortie::app
