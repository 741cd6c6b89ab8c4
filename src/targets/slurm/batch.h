#pragma once

#include "targets/slurm/login.h"

#include <QStringList>

namespace sortie::slurm {

/// What one node asks for. Empty and 0 leave it to the cluster.
struct Demand {
    QString partition;
    int gpus = 0;
    QString gpuType;
    QString feature;
    int cpus = 0;
    double memoryGb = 0;

    bool operator==(const Demand &) const = default;
};

/// A job that is held in the agent's folder, as sbatch is to start it.
struct Batch {
    QString id;
    QList<Demand> nodes; ///< By rank.
    double hours = 0;
    QStringList options; ///< The user's own.
    QString agent;
    QString folder;
    bool refusesGpus = false; ///< The spec says so, and does not just leave them out.

    /// Nodes that ask for different things become the parts of a heterogeneous job.
    [[nodiscard]] QString script() const;
    /// A line of sh that unsets those of sbatch's variables that would outrank the script.
    [[nodiscard]] QString unsetRivals() const;
    [[nodiscard]] bool optionsAskForGpus() const;
    /// Whether the options may lift, or replace, the limits of the partition that the job names.
    [[nodiscard]] bool optionsChangeLimits() const;
};

/// Slurm knows a job by this name, so one is found even if sbatch's answer was lost.
QString jobName(const QString &id);

/// Refuses what would break the script, or would start the agents in another way.
Result<void> checkOptions(const QStringList &options);

/// Has Slurm check the job without queueing it. Gives the time at which it would start, or 0. Fails with
/// NoCapacity if no working nodes will do.
Result<double> tryOut(const Login &login, const Batch &batch);
/// Queues the job, and starts its attendant on the login node if it needs one. `environmentKey` lets the
/// agent see at once whether there are packages to fetch, and `mayGetGpus` for which kind of node.
Result<void> submit(const Login &login, const Batch &batch, const QString &environmentKey, bool mayGetGpus);

} // namespace sortie::slurm
