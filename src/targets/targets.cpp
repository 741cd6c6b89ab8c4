#include "targets/targets.h"

#include "cloud/providers.h"
#include "targets/cloud/machine.h"
#include "targets/kubernetes/clustertarget.h"
#include "targets/slurm/target.h"
#include "targets/ssh/groups.h"
#include "targets/ssh/hosts.h"

namespace sortie::jobs {

store::Read<TargetKind> kindOf(const store::Store &store, const QString &target)
{
    if (target == localTarget)
        return TargetKind::Local;
    if (target.startsWith("slurm:"))
        return TargetKind::Slurm;
    if (target.startsWith("k8s:"))
        return TargetKind::Kubernetes;
    SORTIE_LET(hosts, store.hosts());
    if (hostNamed(hosts, target))
        return TargetKind::Host;
    SORTIE_LET(group, Groups(store).find(target));
    if (group || target.contains(','))
        return TargetKind::Group;
    SORTIE_LET(machine, rental::Machines(store).find(target));
    if (machine)
        return TargetKind::Machine;
    if (target == "cheapest" || target.contains('/') || cloud::findTraits(target))
        return TargetKind::Cloud;
    return TargetKind::Host;
}

QString plainTarget(const QString &target)
{
    return kubernetes::isTarget(target) ? kubernetes::Target::parse(target).cluster().text() : target;
}

QString targetForRepeat(const QList<store::Job> &ranks)
{
    QStringList hosts;
    std::ranges::transform(ranks, std::back_inserter(hosts), &store::Job::target);
    const QString &leader = ranks.first().target;
    const bool isSpread = hosts.count(leader) < hosts.size() && !kubernetes::isTarget(leader) &&
                          !slurm::isTarget(leader) && !rental::isOurKindOfName(leader);
    return isSpread ? hosts.join(',') : plainTarget(leader);
}

QString consoleTarget(const store::Job &job)
{
    const bool isOnNode = slurm::isTarget(job.target) && !job.isFinished() && job.status.startedAt > 0;
    return isOnNode ? job.target + ':' + job.id : kubernetes::innerTarget(job);
}

} // namespace sortie::jobs
