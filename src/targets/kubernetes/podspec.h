#pragma once

#include "targets/kubernetes/kubectl.h"
#include "targets/kubernetes/settings.h"

namespace sortie::kubernetes {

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

/// `index` is the variable in which the controller gives each pod its number in the group.
QJsonObject jobPodSpec(const Workload &workload, const PodGroup &group, const QString &index);
QJsonObject stagingPodSpec(const Settings &settings);

/// The user that kubernetes.pod asks for.
std::optional<int> userIn(const QJsonObject &additions);

} // namespace sortie::kubernetes
