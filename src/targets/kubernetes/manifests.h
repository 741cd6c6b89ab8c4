#pragma once

#include "targets/kubernetes/podspec.h"

/// The objects that Sortie makes in a cluster. Nothing here touches one.
namespace sortie::kubernetes {

/// The Jobs, the Volcano Job, the Deployment, or the pods of a group of Kueue's.
Objects controllersOf(const Workload &workload);
/// What their pods need: Secrets, and a headless Service for several nodes.
Objects companionsOf(const Workload &workload);
/// A pod as a controller would make it, for asking whether the cluster admits it.
QJsonObject samplePod(const Workload &workload, const PodGroup &group);
/// The one Service of a deployment, which leads to the healthy pods of all of its versions.
QJsonObject deploymentService(const Workload &workload);

/// It owns the claims of the job's pods, which would otherwise go with those.
QJsonObject keeperOf(const Workload &workload);

QJsonObject claimManifest(const QString &space, const ClaimRequest &request);
QJsonObject stagingManifest(const QString &space, const StagingPod &staging, const Settings &settings);

} // namespace sortie::kubernetes
