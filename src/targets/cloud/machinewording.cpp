#include "targets/cloud/machinewording.h"

#include "support/localised.h"
#include "support/text.h"
#include "targets/cloud/rentedmachines.h"

namespace sortie::core {

using rental::Machine;

QString formatDollars(double dollars)
{
    return '$' + localNumber(dollars, 2);
}

QString stateOf(const Machine &machine)
{
    if (machine.instance.wasPreempted && machine.isTerminated())
        return Tr::tr("Taken back");
    const QStringList names{Tr::tr("Starting"), Tr::tr("Running"),     Tr::tr("Stopping"),
                            Tr::tr("Stopped"),  Tr::tr("Terminating"), Tr::tr("Terminated")};
    return names[int(machine.shownState())];
}

QString releaseWarning(const store::Store &store, const Machine &machine, rental::DesiredState desiredState)
{
    const bool terminates = desiredState == rental::DesiredState::Terminate;
    QStringList sentences{
        terminates ? Tr::tr("Its disk is destroyed, and its bill ends.")
                   : Tr::tr("Its disk is kept, for about %1 a month.")
                         .arg(formatDollars(machine.order.diskGb * machine.traits().diskPricePerGbMonth))};
    if (machine.isFound)
        sentences << Tr::tr("It was not rented with this computer's settings: someone else may be using it.");
    store::Damage damage;
    for (const store::Job &job : jobsAtStake(store, machine, damage)) {
        if (!job.isFinished() && !machine.isStopped())
            sentences << Tr::tr("Job %1 (%2) is still running, and is cut short.").arg(job.id, job.name());
        else if (terminates)
            sentences << Tr::tr("The results of job %1 (%2) have not been fetched, and are lost.")
                             .arg(job.id, job.name());
    }
    if (!damage.isEmpty())
        sentences
            << Tr::tr(
                   "Sortie cannot tell whether a job is running there, or has results that were not fetched.")
            << damage.first().message;
    return sentences.join(' ');
}

QList<Machine> recentMachines(QList<Machine> machines)
{
    constexpr double day = 24 * 3600;
    machines.removeIf([](const Machine &machine) {
        return machine.isTerminated() && unixTime() - machine.releasedAt > day;
    });
    std::ranges::reverse(machines);
    std::ranges::stable_partition(machines, std::not_fn(&Machine::isTerminated));
    return machines;
}

} // namespace sortie::core
