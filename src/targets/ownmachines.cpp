#include "targets/ownmachines.h"

#include "support/text.h"
#include "targets/kubernetes/clusters.h"
#include "targets/slurm/partitions.h"

namespace sortie::app {

offers::OwnMachine toOwnMachine(const QString &target, const std::optional<protocol::MachineFacts> &facts)
{
    if (!facts)
        return {.target = target, .reached = false};
    const auto gigabytes = [](std::uint64_t bytes) {
        return bytes == UINT64_MAX ? 0 : double(bytes) / double(gibibyte);
    };
    offers::OwnMachine machine{.target = target,
                               .vcpus = double(facts->cpus),
                               .memoryGb = gigabytes(facts->memoryBytes),
                               .diskGb = gigabytes(facts->freeDiskBytes)};
    for (const protocol::Gpu &gpu : facts->gpus)
        machine.gpus.append({toQt(gpu.name), std::max(0.0, gpu.memoryMib / 1024), gpu.busy});
    return machine;
}

/// What a job can count on at each of the group's nodes.
static offers::OwnMachine weakestOf(const KnownMachines &known, const jobs::Group &group)
{
    QList<offers::OwnMachine> members;
    for (const QString &host : group.hosts)
        members.append(toOwnMachine(group.name, known.factsOf(host)));
    return std::ranges::min(members, {}, [](const offers::OwnMachine &machine) {
        return std::tuple(machine.reached, machine.gpus.size() - machine.busyGpus(), machine.memoryGb);
    });
}

QList<offers::OwnMachine> ownMachines(const KnownMachines &known)
{
    QList<offers::OwnMachine> machines{toOwnMachine(jobs::localTarget, known.factsOf(jobs::localTarget))};
    for (const store::Host &host : known.hosts)
        machines.append(toOwnMachine(host.name, known.factsOf(host.name)));
    for (const jobs::Group &group : known.groups)
        machines.append(weakestOf(known, group));
    machines += slurmMachines(known);
    machines += clusterMachines(known);
    return machines;
}

std::optional<offers::LastRun> asLastRun(const KnownMachines &known, const store::Job &job)
{
    const auto run = std::ranges::find(job.status.steps, "run", &protocol::StepStatus::name);
    if (run == job.status.steps.end() || run->endedAt == 0)
        return std::nullopt;
    const std::vector<std::string> &gpus = job.status.gpus;
    return offers::LastRun{run->endedAt - run->startedAt, gpus.empty() ? QString() : toQt(gpus.front()),
                           std::max(1, int(gpus.size())),
                           double(known.factsOf(job.target).value_or(protocol::MachineFacts{}).cpus)};
}

} // namespace sortie::app
