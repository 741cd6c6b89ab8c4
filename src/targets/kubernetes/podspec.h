#pragma once

#include "targets/kubernetes/kubectl.h"
#include "targets/kubernetes/processors.h"
#include "targets/kubernetes/settings.h"

namespace sortie::kubernetes {

inline const QString gpuResource = QStringLiteral("nvidia.com/gpu");
inline const QString jobLabel = QStringLiteral("sortie/job");
inline const QString firstRankLabel = QStringLiteral("sortie/first-rank");
inline const QString deploymentLabel = QStringLiteral("sortie/deployment");
inline const QString stagingLabel = QStringLiteral("sortie/staging");

inline const QString queueLabel = QStringLiteral("kueue.x-k8s.io/queue-name");
inline const QString podGroupSizeNote = QStringLiteral("kueue.x-k8s.io/pod-group-total-count");
/// The volume with the agent's folder. A claim that is made for one pod is named "POD-sortie".
inline const QString homeVolume = QStringLiteral("sortie");
/// In a job's keeper, once its pods have been given the job.
inline const QString stagedKey = QStringLiteral("staged");

struct ClaimRequest {
    std::optional<QString> storageClass; ///< Absent for the cluster's default.
    bool isShared = true;                ///< Pods on different nodes can use it at once.
    QString size;

    [[nodiscard]] QJsonObject spec() const;
};

/// Ranks that are alike: all of a job's, or one role's.
struct PodGroup {
    QString role;
    int firstRank = 0;
    int count = 1;
    double cpus = 0;
    double memoryGb = 0;
    int gpus = 0;
    /// Node labels, with the values that name a suitable GPU. One of the labels must match.
    QMap<QString, QStringList> gpuLabels;
    QString slice; ///< The resource to ask for in place of whole GPUs.
};

struct Workload {
    QString id; ///< The leader's.
    QString name;
    QString space;
    QString image;
    QMap<QString, QString> agents; ///< Their paths in a pod, by the processors that its node may have.
    /// The shared one. Without it, each pod has a folder of its own and waits to be staged.
    QString claim;
    std::optional<ClaimRequest>
        claimOfEachPod;            ///< For that folder. Without it, the folder goes with the pod.
    bool buildsOnPodsDisk = false; ///< The shared claim is no place for environments.
    int user = 0;
    QList<PodGroup> groups;
    std::map<std::string, std::string> variables;
    std::map<std::string, std::string> secrets;
    QByteArray registryLogin; ///< As a Docker config file.
    QJsonObject additions;    ///< kubernetes.pod
    QString queue;
    bool usesKueue = false; ///< Else the queue is Volcano's.
    protocol::ServiceRequest service;

    [[nodiscard]] QString objectName() const;
    [[nodiscard]] bool isService() const { return service.port != 0; }
    [[nodiscard]] int podCount() const { return groups.last().firstRank + groups.last().count; }
    /// Kueue admits each Job by itself, and a Job's pods are all alike. So roles are a group of plain pods.
    [[nodiscard]] bool isPodGroup() const { return usesKueue && groups.size() > 1; }
};

/// A small pod with no GPU, through which Sortie reaches a claim.
struct StagingPod {
    QString name;
    QString claim;
    int user = 0;
    QJsonArray tolerations; ///< For a volume that only the job's own node can mount.

    /// That of the shared claim.
    static StagingPod of(const Settings &settings);
    [[nodiscard]] QString reference() const { return "pod/" + name; }
};

/// `index` is the variable in which the controller gives each pod its number in the group.
QJsonObject jobPodSpec(const Workload &workload, const PodGroup &group, const QString &index);
QJsonObject stagingPodSpec(const StagingPod &staging, const Settings &settings);

/// Whether kubernetes.pod gives the job's container a request or a limit for "cpu" or "memory".
bool setsResource(const QJsonObject &additions, const QString &resource);
/// The user that kubernetes.pod asks for.
std::optional<int> userIn(const QJsonObject &additions);

} // namespace sortie::kubernetes
