#pragma once

#include "offers/ownmachine.h"
#include "plan/destination.h"
#include "targets/slurm/batch.h"
#include "targets/slurm/inventory.h"

/// The partitions of the user's Slurm clusters, as they were last seen.
namespace sortie::core {

QList<Destination> slurmDestinations(const QList<slurm::LoginNode> &loginNodes);
/// One node for each kind that a partition has.
QList<offers::OwnMachine> slurmMachines(const QList<slurm::LoginNode> &loginNodes);

/// "4 nodes with 8 × A100, 96 CPUs, 1,007 GB memory", for each kind of node.
QString describeNodes(const slurm::Pools &pools, const QString &partition);
/// "2 of 4 nodes idle · at most 12 h".
QString describeState(const slurm::Pools &pools, const QString &partition);

/// What to ask for, so that a node has these resources. With no `partition`, the cluster's default if that
/// will do, else the first that does.
slurm::Demand demandFor(const spec::Resources &wanted, const slurm::Pools &pools, const QString &partition,
                        QStringList &warnings);

/// The pools that could serve such a node.
slurm::Pools poolsFor(const slurm::Demand &demand, const slurm::Pools &pools);

} // namespace sortie::core
