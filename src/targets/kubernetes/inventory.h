#pragma once

#include "store/table.h"
#include "targets/kubernetes/kubectl.h"

namespace sortie::kubernetes {

/// The labels by which nodes tell their GPUs' type: NVIDIA's own, Google's and Karpenter's.
inline const QStringList gpuTypeLabels{"nvidia.com/gpu.product", "cloud.google.com/gke-accelerator",
                                       "karpenter.k8s.aws/instance-gpu-name"};

/// Nodes that are alike. The amounts are what pods can have of one.
struct NodePool {
    QString gpuLabel; ///< One of gpuTypeLabels; empty where the nodes do not tell.
    QString gpuType;  ///< Its value.
    int gpus = 0;
    double vramGb = 0;
    double cpus = 0;
    double memoryGb = 0;
    int nodes = 1;
    int freeGpus = 0; ///< On the node that has most. All count as free where others' pods are hidden.
    QString slice;    ///< Such as "nvidia.com/mig-1g.10gb", where its GPUs are MIG slices.
};

/// What a cluster has.
struct Inventory {
    double at = 0;          ///< 0 if it was never made.
    bool seesNodes = false; ///< A namespace's rights do not include that.
    bool isInCloud = false; ///< Where nodes come and go with demand.
    QList<NodePool> pools;  ///< Most GPUs first. Nodes that Sortie has no agent for are left out.
    QStringList namespaces; ///< Apart from the cluster's own. Only a thorough inventory has them.
    QString context;
    QStringList processors; ///< Of all nodes, as Kubernetes names them.

    [[nodiscard]] int nodeCount() const;
    /// The last one that was made.
    static store::Read<Inventory> stored(const store::Store &store, const Target &target);
    /// Asks the cluster and stores the answer. A thorough one reads all pods, to count the GPUs in use.
    static Result<Inventory> make(const store::Store &store, const Kubectl &kubectl, bool isThorough);

    static constexpr auto recordKind = "kubernetes-survey";
    [[nodiscard]] QJsonObject toJson() const;
    static Inventory fromJson(const QJsonObject &json);
};

/// By context.
using Inventories = store::Table<Inventory>;

} // namespace sortie::kubernetes
