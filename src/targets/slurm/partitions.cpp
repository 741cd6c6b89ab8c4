#include "targets/slurm/partitions.h"

#include "offers/wording.h"
#include "support/localised.h"
#include "support/text.h"
#include "targets/slurm/target.h"

#include <cmath>

namespace sortie::core {

using slurm::Pool;
using slurm::Pools;

namespace {

const offers::Gpu *identify(QString name)
{
    return offers::identifyGpu(name.replace('_', ' '));
}

/// Where GPUs have no type, their model is often among the node's features.
QString gpuFeatureOf(const Pool &pool)
{
    const auto found = std::ranges::find_if(pool.features, identify);
    return pool.gpuType.isEmpty() && found != pool.features.end() ? *found : QString();
}

/// Empty where the cluster does not say.
QString gpuNameOf(const Pool &pool)
{
    const QString word = pool.gpuType + gpuFeatureOf(pool);
    const offers::Gpu *known = identify(word);
    return known ? known->name : word;
}

offers::OwnMachine asMachine(const QString &target, const Pool &pool)
{
    const QString name = gpuNameOf(pool);
    return {.target = target,
            .gpus = QList<offers::OwnGpu>(pool.gpus, {name.isEmpty() ? "GPU" : name}),
            .vcpus = double(pool.cpus),
            .memoryGb = pool.memoryGb,
            .queue = "slurm"};
}

bool hasRoomFor(const Pool &pool, const slurm::Demand &demand)
{
    return pool.gpus >= demand.gpus && pool.cpus >= demand.cpus && pool.memoryGb >= demand.memoryGb;
}

Pools poolsOf(Pools pools, const QString &partition)
{
    pools.removeIf([&](const Pool &pool) { return pool.partition != partition; });
    return pools;
}

} // namespace

QList<Destination> slurmDestinations(const QList<slurm::LoginNode> &loginNodes)
{
    QList<Destination> found;
    for (const auto &[host, sinfo] : loginNodes) {
        for (const QString &partition : slurm::partitionsIn(slurm::parsePools(sinfo)))
            found.append({slurm::Target{host, partition}.text(),
                          Tr::tr("%1 / %2 (Slurm)").arg(host, partition), "queue"});
    }
    return found;
}

QList<offers::OwnMachine> slurmMachines(const QList<slurm::LoginNode> &loginNodes)
{
    QList<offers::OwnMachine> machines;
    for (const auto &[host, sinfo] : loginNodes) {
        for (const Pool &pool : slurm::parsePools(sinfo)) {
            const offers::OwnMachine machine = asMachine(slurm::Target{host, pool.partition}.text(), pool);
            const auto isLike = [&](const offers::OwnMachine &other) {
                return other.target == machine.target && other.gpus == machine.gpus;
            };
            if (pool.isUp && pool.nodes > 0 && std::ranges::none_of(machines, isLike))
                machines.append(machine);
        }
    }
    return machines;
}

QString describeNodes(const Pools &pools, const QString &partition)
{
    QStringList kinds;
    for (const Pool &pool : poolsOf(pools, partition)) {
        const QString gpus =
            pool.gpus == 0 ? Tr::tr("no GPU")
                           : QString("%1 × %2").arg(pool.gpus).arg(asMachine({}, pool).gpus.first().name);
        kinds.append(Tr::tr("%n node(s) with %1, %2 CPUs, %3 memory", nullptr, pool.nodes)
                         .arg(gpus, QString::number(pool.cpus), offers::formatGb(pool.memoryGb)));
    }
    return kinds.join("; ");
}

QString describeState(const Pools &pools, const QString &partition)
{
    const Pools own = poolsOf(pools, partition);
    int idle = 0;
    for (const Pool &pool : own)
        idle += pool.idleNodes;
    const Pool first = own.value(0);
    return (first.isUp ? Tr::tr("%1 idle").arg(idle) : Tr::tr("Closed")) + " · " +
           (first.timeLimit > 0 ? Tr::tr("jobs of up to %1").arg(localDuration(first.timeLimit))
                                : Tr::tr("no time limit"));
}

Pools poolsFor(const slurm::Demand &demand, const Pools &pools)
{
    Pools fitting = poolsOf(pools, demand.partition.isEmpty() ? pools.value(0).partition : demand.partition);
    fitting.removeIf([&](const Pool &pool) {
        return !hasRoomFor(pool, demand) || (!demand.gpuType.isEmpty() && demand.gpuType != pool.gpuType);
    });
    return fitting;
}

slurm::Demand demandFor(const spec::Resources &wanted, const Pools &pools, const QString &partition,
                        QStringList &warnings)
{
    const spec::Accelerators &gpus = wanted.accelerators;
    slurm::Demand demand{.partition = partition,
                         .gpus = gpus.wanted() ? std::max(1, gpus.count) : 0,
                         .cpus = int(std::ceil(wanted.vcpus)),
                         .memoryGb = wanted.memoryGb};
    Pools roomy = partition.isEmpty() ? pools : poolsOf(pools, partition);
    roomy.removeIf([&](const Pool &pool) { return !hasRoomFor(pool, demand); });
    const auto hasGpu = [](const Pool &pool) { return pool.isUp && pool.gpus > 0; };
    if (gpus.mode == spec::Accelerators::Mode::Auto && std::ranges::any_of(roomy, hasGpu)) {
        demand.gpus = 1;
        roomy.removeIf(std::not_fn(hasGpu));
    }
    std::ranges::stable_partition(roomy, &Pool::isUp);
    if (roomy.isEmpty())
        return demand; // Slurm has the last word.
    const auto faultsOf = [&](const Pool &pool) {
        return offers::shortfalls(asMachine({}, pool), {.accelerators = gpus});
    };
    const auto fitting =
        std::ranges::find_if(roomy, [&](const Pool &pool) { return faultsOf(pool).isEmpty(); });
    const Pool &pool = fitting == roomy.end() ? roomy.first() : *fitting;
    if (!pool.isDefault) // A site may route a job that names no partition by rules of its own.
        demand.partition = pool.partition;
    if (fitting == roomy.end()) {
        const QString model = gpuNameOf(pool);
        warnings.append(
            model.isEmpty()
                ? Tr::tr("Slurm does not say which GPUs %1 has.").arg(pool.partition)
                : Tr::tr("The spec asks for other GPUs than the %1 of %2.").arg(model, pool.partition));
    } else if (!gpus.names.isEmpty() || gpus.vramGb > 0 || !gpus.computeCapability.isEmpty()) {
        demand.gpuType = pool.gpuType;
        demand.feature = gpuFeatureOf(pool);
    }
    return demand;
}

} // namespace sortie::core
