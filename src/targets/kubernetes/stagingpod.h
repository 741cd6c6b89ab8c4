#pragma once

#include "store/store.h"
#include "targets/kubernetes/kubectl.h"
#include "targets/kubernetes/podspec.h"
#include "targets/kubernetes/settings.h"

/// The small pod through which Sortie reaches a claim, whether or not a job's pod is running.
namespace sortie::kubernetes {

/// Returns once it is running. Fails with Gone if there is no claim, or the cluster has no volume for it.
/// `isAbsent` saves a question where the cluster has just said that the pod has ended, or is not there.
Result<void> startStaging(const store::Store &store, const Kubectl &kubectl, const StagingPod &staging,
                          bool isAbsent = false);

/// Empty if there is none, or if the user may not use claims.
Result<QJsonObject> findClaim(const Kubectl &kubectl, const Settings &settings);

} // namespace sortie::kubernetes
