#include "targets/targets.h"

#include "cloud/providers.h"
#include "jobs/ranks.h"
#include "targets/kubernetes/kubernetesbackend.h"
#include "targets/slurm/target.h"
#include "targets/ssh/groups.h"
#include "targets/ssh/hosts.h"

namespace sortie::jobs {

TargetKind kindOf(const store::Store &store, const QString &target)
{
    if (target == localTarget)
        return TargetKind::Local;
    if (target.startsWith("slurm:"))
        return TargetKind::Slurm;
    if (target.startsWith("k8s:"))
        return TargetKind::Kubernetes;
    if (findHost(store, target))
        return TargetKind::Host;
    if (target.contains(',') || isGroupName(store, target))
        return TargetKind::Group;
    if (!store.record("machine", target).valueOr({}).isEmpty())
        return TargetKind::Machine;
    if (target == "cheapest" || target.contains('/') || cloud::findTraits(target))
        return TargetKind::Cloud;
    return TargetKind::Host;
}

QString plainTarget(const QString &target)
{
    return kubernetes::isTarget(target) ? kubernetes::Target::parse(target).cluster().text() : target;
}

QString targetForRepeat(const store::Store &store, const store::Job &job)
{
    QStringList hosts;
    for (const store::Job &rank : ranksOf(store, job))
        hosts.append(rank.target);
    const bool isSpread =
        hosts.count(job.target) < hosts.size() && kindOf(store, job.target) <= TargetKind::Host;
    return isSpread ? hosts.join(',') : plainTarget(job.target);
}

QString consoleTarget(const store::Job &job)
{
    const bool isOnNode = slurm::isTarget(job.target) && !job.isFinished() && job.status.startedAt > 0;
    return isOnNode ? job.target + ':' + job.id : kubernetes::innerTarget(job);
}

} // namespace sortie::jobs
