#include "targets/disks.h"

#include "targets/hostid.h"
#include "targets/kubernetes/clusters.h"
#include "targets/kubernetes/kubectl.h"

namespace sortie::targets {

Result<QList<TargetId>> disksOf(jobs::Context &context, const TargetId &id, const std::stop_token &stop)
{
    QList<TargetId> disks;
    if (id.kind == TargetKind::Group) {
        SORTIE_LET(hosts, context.target(id)->hosts());
        for (const QString &host : std::as_const(hosts)) {
            if (!disks.contains(jobs::hostId(host)))
                disks.append(jobs::hostId(host));
        }
    } else if (id.kind == TargetKind::Kubernetes) {
        SORTIE_LET(place, kubernetes::resolve(id.name, stop));
        SORTIE_LET(state, core::inspectCluster(context.store(), place.cluster(), stop));
        if (!state.claimSize.isEmpty())
            disks.append({id.kind, place.cluster().text()});
    } else {
        disks.append(context.target(id)->gateway());
    }
    return disks;
}

} // namespace sortie::targets
