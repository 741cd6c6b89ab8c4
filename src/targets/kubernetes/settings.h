#pragma once

#include "store/table.h"
#include "targets/kubernetes/target.h"

namespace sortie::kubernetes {

/// How Sortie uses one namespace: what the user chose, and what launches have found out.
struct Settings {
    QString image = "python:3.12"; ///< For a spec that names none.
    QString stagingImage = "busybox:1.36";
    /// The last job's, for staging where the cluster cannot pull `stagingImage`.
    QString spareImage;
    QStringList pullSecrets; ///< For both of those.
    int idleSeconds = 600;   ///< After which the staging pod ends.

    QString claim; ///< One of the user's own. Empty for Sortie's.
    QString storageClass;
    int storageGb = 50;
    bool usesStorage = true;
    double storageFailedAt = 0;

    int user = 0;       ///< All pods share the files on the claim, so all run as one user.
    bool grows = false; ///< It adds nodes on demand, so a job that fits none of today's may wait.

    QString queue;              ///< The last one of Kueue's that a job was put in.
    bool queuesStaging = false; ///< The cluster runs no pod outside a queue, so staging pods join that one.

    Target target; ///< Empty until they are stored.

    [[nodiscard]] QString claimName() const { return claim.isEmpty() ? ownName() : claim; }
    /// Of the claim and the staging pod: "sortie-" and the user's name, since namespaces are shared.
    static QString ownName();

    /// `target` has its namespace.
    static store::Read<Settings> load(const store::Store &store, const Target &target);
    static Result<void> change(const store::Store &store, const Target &target,
                               const std::function<void(Settings &)> &edit);
    static Result<void> forget(const store::Store &store, const Target &target);

    static constexpr auto recordKind = "kubernetes-settings";
    [[nodiscard]] QJsonObject toJson() const;
    static Settings fromJson(const QJsonObject &json);
};

/// By target. A launch gives its namespace a record, so these are also the namespaces that were used.
using SettingsTable = store::Table<Settings>;

} // namespace sortie::kubernetes
