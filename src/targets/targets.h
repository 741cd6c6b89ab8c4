#pragma once

#include "store/store.h"

namespace sortie::jobs {

enum class TargetKind {
    Local,
    Host,       ///< An added host or an alias in ~/.ssh/config.
    Group,      ///< A group's name, or hosts with commas between them: one for each node.
    Slurm,      ///< slurm:HOST[/PARTITION]
    Kubernetes, ///< k8s:CONTEXT[/NAMESPACE]
    Machine,    ///< The name of a rented machine.
    Cloud,      ///< A cloud's name, an offer's id or "cheapest": a machine that is yet to be rented.
};

/// A host's name wins over any other meaning. What fits nothing is a Host, which findHost() then explains.
store::Read<TargetKind> kindOf(const store::Store &store, const QString &target);

/// As a user writes it. A job in a cluster with no storage also has its own pod in its target.
QString plainTarget(const QString &target);

/// The leader's target or, for a job on a group, all of its hosts.
QString targetForRepeat(const QList<store::Job> &ranks);

/// Where a console or a forwarded port of the job leads: while it runs in a cluster, to its pod or its node.
QString consoleTarget(const store::Job &job);

} // namespace sortie::jobs
