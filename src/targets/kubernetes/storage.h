#pragma once

#include "targets/kubernetes/manifests.h"
#include "targets/kubernetes/stagingpod.h"

/// The volume claim that holds the agent, the projects and the jobs' journals.
namespace sortie::kubernetes {

/// How a launch will get its claim.
struct StoragePlan {
    QJsonObject existing;
    QList<ClaimRequest> attempts; ///< Without an existing one: what to ask for, in turn.
    bool isCertain = false;       ///< Some attempt is known to work.

    [[nodiscard]] bool hasClaim() const { return existing["status"]["phase"] == "Bound"; }
    [[nodiscard]] bool isHopeless() const { return existing.isEmpty() && attempts.isEmpty(); }
};

/// What is asked for where the cluster gives no better hint.
ClaimRequest usualClaim(const Settings &settings, double wantedGb);

/// Changes nothing. A volume for one node will do only where `hasOneNode`.
Result<StoragePlan> planStorage(const Kubectl &kubectl, const Settings &settings, const QJsonObject &claim,
                                bool hasOneNode, double wantedGb);

/// Returns whether there is a claim now, with the staging pod running on it. If not, nothing is left.
Result<bool> provideStorage(const store::Store &store, const Kubectl &kubectl, const StoragePlan &plan);

/// Removes the staging pod and, unless it is the user's own, the claim.
Result<void> removeStorage(const Kubectl &kubectl, const Settings &settings);

} // namespace sortie::kubernetes
