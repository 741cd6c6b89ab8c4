#pragma once

#include "targets/kubernetes/manifests.h"
#include "targets/kubernetes/stagingpod.h"

/// The volume claims that hold the agent, the projects and the jobs' journals.
namespace sortie::kubernetes {

/// How a launch will get the shared claim or, failing that, one for each of its pods.
struct StoragePlan {
    QJsonObject existing;
    QList<ClaimRequest> attempts; ///< Without an existing one: what to ask for, in turn.
    bool isCertain = false;       ///< Some attempt is known to work.
    std::optional<ClaimRequest> forEachPod;
    bool suitsEnvironments = true; ///< Of the shared claim.
    QString billedClass;           ///< One that was passed over for its price.

    [[nodiscard]] bool hasClaim() const { return existing["status"]["phase"] == "Bound"; }
    [[nodiscard]] bool mayBeShared() const { return !existing.isEmpty() || !attempts.isEmpty(); }
};

/// What a cluster tells of its storage.
struct StorageOffer {
    Objects classes;
    Objects volumes;
    bool isAllSeen = false;  ///< The user may list both.
    bool admitsClaim = true; ///< The user has the right to one, and the quota has room.
    QString usualClass;      ///< What a claim gets: the class of the settings, else the default one.
};

struct StorageNeed {
    bool hasOneNode = false; ///< A volume for one node will then do for all jobs.
    int pods = 1;
    double gigabytes = 0;
};

/// What is asked for where the cluster gives no better hint.
ClaimRequest usualClaim(const Settings &settings, double wantedGb);

/// For a namespace that has no claim yet. A class that rents a file server is taken only from the settings.
StoragePlan chooseStorage(const StorageOffer &offer, const Settings &settings, const QString &space,
                          const StorageNeed &need);
/// Changes nothing.
Result<StoragePlan> planStorage(const Kubectl &kubectl, const Settings &settings, const QJsonObject &claim,
                                const StorageNeed &need);

/// Returns whether there is a claim now, with the staging pod running on it. If not, nothing is left.
Result<bool> provideStorage(const store::Store &store, const Kubectl &kubectl, const StoragePlan &plan);

/// The shared claim's staging pod, and the Job that earlier releases ran it in.
QStringList stagingObjects();
/// Removes the staging pod and, unless it is the user's own, the claim.
Result<void> removeStorage(const Kubectl &kubectl, const Settings &settings);

} // namespace sortie::kubernetes
