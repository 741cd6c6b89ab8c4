#pragma once

#include "store/table.h"
#include "targets/kubernetes/manifests.h"
#include "targets/kubernetes/podstate.h"

namespace sortie::kubernetes {

/// What was made in a cluster for one job. It is stored before any of that exists, and until all is removed.
struct Submission {
    QString id; ///< The leader's.
    Target target;
    QStringList objects;  ///< "KIND/NAME"
    QString kind;         ///< Of its controllers.
    bool hasClaim = true; ///< The shared one, or one for each pod.

    static constexpr auto recordKind = "kubernetes-job";
    [[nodiscard]] QJsonObject toJson() const;
    static std::optional<Submission> fromJson(const QJsonObject &json);
};

using Submissions = store::Table<Submission>;

/// "ID.2" is rank 2 of ID.
QString leaderOf(const QString &id);
int rankIn(const QString &id);

/// Also makes `kept`, which retract() leaves. Returns references to those, for what they are to own.
Result<QJsonArray> submit(const store::Store &store, const Kubectl &kubectl, const Workload &workload,
                          const Objects &kept = {});
/// By "KIND/NAME". The cluster removes an object once all of its owners are gone.
Result<void> addOwners(const Kubectl &kubectl, const QStringList &names, const QJsonArray &owners);
/// Removes what submit() made, as far as it got. It may be repeated.
Result<void> retract(const store::Store &store, const QString &id, const std::stop_token &stop);

/// By id, in one question to the cluster, or more if a job is held up.
Result<std::map<QString, Presence>> findPresences(const Kubectl &kubectl,
                                                  const QList<Submission> &submissions);

} // namespace sortie::kubernetes
