#pragma once

#include "targets/kubernetes/podspec.h"

/// The objects that Sortie makes in a cluster. Nothing here touches one.
namespace sortie::kubernetes {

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
