#include "plan/placement.h"

#include "protocol/codec.h"
#include "support/json.h"

namespace sortie::core {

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

} // namespace sortie::core
