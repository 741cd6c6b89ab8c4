#include "workflows/launch/preview.h"

namespace sortie::core {

Result<std::unique_ptr<Placement>> placementFor(jobs::Context &context, Launch &launch)
{
    const std::optional<TargetId> &earlier = launch.plan.earlierTarget;
    SORTIE_LET(id, earlier && earlier->name == launch.target ? store::Read<TargetId>(*earlier)
                                                             : context.parse(launch.target));
    for (Node &node : launch.nodes)
        node.target = id;
    const std::unique_ptr<jobs::Target> target = context.target(id);
    launch.capabilities = target->capabilities();
    return target->placement();
}

Result<std::unique_ptr<Placement>> placementFor(jobs::Context &context, const QString &target)
{
    SORTIE_LET(id, context.parse(target));
    return context.target(id)->placement();
}

Result<QString> preview(jobs::Context &context, const Plan &plan, const QString &target)
{
    Launch launch{plan, target, nodesOf(plan, exampleId, target)};
    SORTIE_LET(placement, placementFor(context, launch));
    return placement->preview(launch);
}

} // namespace sortie::core
