#pragma once

#include "targets/kubernetes/kubectl.h"
#include "targets/kubernetes/settings.h"

/// The objects that Sortie makes in a cluster. Nothing here touches one.
namespace sortie::kubernetes {

inline const QString containerName = QStringLiteral("job");
/// The agent's folder in every pod.
inline const QString agentHome = QStringLiteral("/sortie/home");
inline const QString gpuResource = QStringLiteral("nvidia.com/gpu");
inline const QString jobLabel = QStringLiteral("sortie/job");
inline const QString firstRankLabel = QStringLiteral("sortie/first-rank");
inline const QString deploymentLabel = QStringLiteral("sortie/deployment");
inline const QString stagingLabel = QStringLiteral("sortie/staging");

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
    QString agent; ///< Its path on the claim.
    /// Without one, each pod has a folder of its own and waits to be staged.
    QString claim;
    int user = 0;
    QList<PodGroup> groups;
    std::map<std::string, std::string> variables;
    std::map<std::string, std::string> secrets;
    QByteArray registryLogin; ///< As a Docker config file.
    QJsonObject additions;    ///< kubernetes.pod
    QString queue;
    protocol::ServiceRequest service;

    [[nodiscard]] QString objectName() const;
    [[nodiscard]] bool isService() const { return service.port != 0; }
};

/// The Jobs, the Volcano Job or the Deployment.
Objects controllersOf(const Workload &workload);
/// What their pods need: Secrets, and a headless Service for several nodes.
Objects companionsOf(const Workload &workload);
/// A pod as a controller would make it, for asking whether the cluster admits it.
QJsonObject samplePod(const Workload &workload, const PodGroup &group);
/// The one Service of a deployment, which leads to the healthy pods of all of its versions.
QJsonObject deploymentService(const Workload &workload);

struct ClaimRequest {
    std::optional<QString> storageClass; ///< Absent for the cluster's default.
    bool isShared = true;                ///< Pods on different nodes can use it at once.
    QString size;
};

QJsonObject claimManifest(const QString &space, const ClaimRequest &request);
QJsonObject stagingManifest(const QString &space, const Settings &settings);

} // namespace sortie::kubernetes
