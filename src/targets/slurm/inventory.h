#pragma once

#include "store/store.h"
#include "targets/slurm/login.h"

namespace sortie::slurm {

/// The nodes of one partition that are alike. Sizes are those of one node.
struct Pool {
    QString partition;
    bool isDefault = false;
    bool isUp = true;
    double timeLimit = 0; ///< Seconds; 0 for none.
    int nodes = 0;
    int idleNodes = 0;
    int downNodes = 0;
    int cpus = 0;
    double memoryGb = 0;
    int gpus = 0;
    QString gpuType; ///< As --gres takes it. Empty where the cluster does not say.
    QStringList features;
};

using Pools = QList<Pool>;

/// From the lines that scanPools() asks sinfo for.
Pools parsePools(const QString &text);

/// Asks the cluster, and stores the answer. A host that has lost its Slurm is forgotten.
Result<Pools> scanPools(const store::Store &store, const Login &login);
Pools storedPools(const store::Store &store, const QString &host);
/// The hosts on which Slurm was found.
QStringList storedHosts(const store::Store &store);
Result<void> forgetPools(const store::Store &store, const QString &host);

/// Each once, the default first.
QStringList partitionsIn(const Pools &pools);

} // namespace sortie::slurm
