#pragma once

#include "targets/kubernetes/submission.h"

namespace sortie::kubernetes {

/// The volume claims of one job's pods, where there is no shared one. The cluster makes them with the pods,
/// and removes them with the pods too, unless keepClaims() has been called. So a launch that gets nowhere
/// leaves none. The record is stored before any of them exists, and until all are removed.
struct JobClaims {
    QString id; ///< The leader's.
    Target target;
    QString keeper;   ///< "KIND/NAME"
    QStringList pods; ///< By rank. Empty until all of them run.
    QString size;
    int user = 0;
    QJsonArray tolerations; ///< Of all of the pods.

    static JobClaims of(const Workload &workload, const Target &target);
    void notePods(const Presence &presence, int count);
    /// For after that rank's own pod.
    [[nodiscard]] StagingPod stagingPodFor(int rank) const;
    [[nodiscard]] QStringList names() const;

    static constexpr auto recordKind = "kubernetes-claims";
    [[nodiscard]] QJsonObject toJson() const;
    static std::optional<JobClaims> fromJson(const QJsonObject &json);
};

using JobClaimsTable = store::Table<JobClaims>;

/// Makes them outlive their pods. `owners` refers to the keeper.
Result<void> keepClaims(const Kubectl &kubectl, const JobClaims &claims, const QJsonArray &owners);
/// Removes them, with all that is on them. It may be repeated, and does nothing for a job that has none.
Result<void> releaseClaims(const store::Store &store, const QString &id, const std::stop_token &stop);

} // namespace sortie::kubernetes
