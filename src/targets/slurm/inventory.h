#pragma once

#include "store/table.h"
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

/// Whether the user's SBATCH_ variables, which scanPools() lists too, ask for GPUs.
bool variablesAskForGpus(const QString &text);

/// A host on which Slurm was found, by its name.
struct LoginNode {
    QString host;
    QString sinfo;

    bool operator==(const LoginNode &) const = default;
    [[nodiscard]] Pools pools() const { return parsePools(sinfo); }

    static constexpr auto recordKind = "slurm";
    [[nodiscard]] QJsonObject toJson() const { return {{"host", host}, {"sinfo", sinfo}}; }
    static LoginNode fromJson(const QJsonObject &json)
    {
        return {json["host"].toString(), json["sinfo"].toString()};
    }
};
using LoginNodes = store::Table<LoginNode>;

/// Asks the cluster, and stores the answer. A host that has lost its Slurm is forgotten.
Result<Pools> scanPools(const store::Store &store, const Login &login);
store::Read<Pools> storedPools(const store::Store &store, const QString &host);

/// Each once, the default first.
QStringList partitionsIn(const Pools &pools);

} // namespace sortie::slurm
