#include "targets/destinations.h"

#include "cloud/providers.h"
#include "support/text.h"
#include "targets/kubernetes/clusters.h"
#include "targets/slurm/partitions.h"
#include "targets/ssh/hosts.h"

namespace sortie::core {

QList<Destination> knownDestinations(const KnownMachines &own, const QList<rental::Machine> &rented)
{
    QList<Destination> known{{jobs::localTarget, Tr::tr("This computer"), "computer"}};
    for (const store::Host &host : own.hosts)
        known.append({host.name, host.name});
    for (const jobs::Group &group : own.groups)
        known.append(
            {group.name, Tr::tr("%1 (a group of %2)").arg(group.name, group.hosts.join(", ")), "group"});
    known += slurmDestinations(own.loginNodes);
    for (const QString &alias : jobs::unaddedAliases(own.hosts))
        known.append({alias, Tr::tr("%1 (from ~/.ssh/config)").arg(alias)});
    for (const rental::Machine &machine : rented) {
        if (machine.hasRun && machine.shownState() < cloud::State::Terminating)
            known.append(
                {machine.name(),
                 Tr::tr("%1 (%2 at %3)").arg(machine.name(), machine.hardware, machine.traits().title),
                 "cloud"});
    }
    return known;
}

static QList<Destination> cloudDestinations()
{
    QList<Destination> clouds;
    for (const cloud::Traits &traits : cloud::allTraits()) {
        if (cloud::hasKey(traits.name))
            clouds.append({traits.name, Tr::tr("%1, its cheapest match").arg(traits.title), "cloud"});
    }
    if (clouds.size() > 1)
        clouds.prepend({"cheapest", Tr::tr("The cheapest match at your clouds"), "cloud"});
    return clouds;
}

Result<QList<Destination>> findDestinations(jobs::Context &context, const std::stop_token &stop)
{
    SORTIE_LET(clusters, clusterDestinations(context.store(), stop));
    return cloudDestinations() + clusters;
}

} // namespace sortie::core
