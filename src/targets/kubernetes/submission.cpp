#include "targets/kubernetes/submission.h"

#include "targets/kubernetes/kueue.h"

#include <QJsonDocument>

namespace sortie::kubernetes {

namespace {

Result<void> record(const store::Store &store, const Target &target, const Workload &workload,
                    const Objects &objects)
{
    QStringList names;
    for (const QJsonObject &object : objects)
        names.append(referenceTo(object));
    return Submissions(store).put(workload.id, {workload.id, target, names, names.last().section('/', 0, 0),
                                                !workload.claim.isEmpty() || workload.claimOfEachPod});
}

QJsonArray asOwners(const Objects &objects, const QMap<QString, QString> &uids)
{
    QJsonArray owners;
    for (const QJsonObject &object : objects) {
        const QString name = object["metadata"]["name"].toString();
        owners.append(QJsonObject{{"apiVersion", object["apiVersion"]},
                                  {"kind", object["kind"]},
                                  {"name", name},
                                  {"uid", uids.value(object["kind"].toString() + '/' + name)}});
    }
    return owners;
}

/// Each version owns the Service, which therefore lasts exactly as long as the deployment.
Result<void> joinService(const Kubectl &kubectl, QJsonObject service, const QJsonArray &owners)
{
    QJsonObject metadata = service["metadata"].toObject();
    metadata["ownerReferences"] = owners;
    service["metadata"] = metadata;
    const auto made = kubectl.create(Objects({service}));
    if (made)
        return {};
    return made.error().code == ErrorCode::Busy ? addOwners(kubectl, {referenceTo(service)}, owners)
                                                : made.error();
}

} // namespace

QJsonObject Submission::toJson() const
{
    return {{"id", id},
            {"context", target.context},
            {"namespace", target.space},
            {"objects", QJsonArray::fromStringList(objects)},
            {"kind", kind},
            {"hasClaim", hasClaim}};
}

std::optional<Submission> Submission::fromJson(const QJsonObject &json)
{
    if (!json["id"].isString()) // It would pass for what a deleted job has left.
        return std::nullopt;
    return Submission{json["id"].toString(),
                      {json["context"].toString(), json["namespace"].toString()},
                      json["objects"].toVariant().toStringList(),
                      json["kind"].toString(),
                      json["hasClaim"].toBool()};
}

QString leaderOf(const QString &id)
{
    return id.section('.', 0, 0);
}

int rankIn(const QString &id)
{
    return id.section('.', 1).toInt();
}

Result<QJsonArray> submit(const store::Store &store, const Kubectl &kubectl, const Workload &workload,
                          const Objects &kept)
{
    const Objects companions = companionsOf(workload);
    const Objects controllers = controllersOf(workload);
    SORTIE_TRY(record(store, kubectl.target(), workload, companions + controllers));
    SORTIE_LET(uids, kubectl.create(kept + companions + controllers));

    const QJsonArray owners = asOwners(controllers, uids);
    // For when no Sortie comes back to remove them.
    for (const QJsonObject &companion : companions)
        logIfFailed(addOwners(kubectl, {referenceTo(companion)}, owners));
    if (workload.isService())
        SORTIE_TRY(joinService(kubectl, deploymentService(workload), owners));
    return asOwners(kept, uids);
}

Result<void> addOwners(const Kubectl &kubectl, const QStringList &names, const QJsonArray &owners)
{
    const QJsonObject patch{{"metadata", QJsonObject{{"ownerReferences", owners}}}};
    SORTIE_TRY(
        kubectl.run(QStringList{"patch", "--patch",
                                QString::fromUtf8(QJsonDocument(patch).toJson(QJsonDocument::Compact))} +
                    names));
    return {};
}

Result<void> retract(const store::Store &store, const QString &id, const std::stop_token &stop)
{
    SORTIE_LET(made, Submissions(store).find(leaderOf(id)));
    if (!made)
        return {};
    SORTIE_TRY(Kubectl(made->target, stop).remove(made->objects, false));
    return Submissions(store).remove(made->id);
}

Result<std::map<QString, Presence>> findPresences(const Kubectl &kubectl,
                                                  const QList<Submission> &submissions)
{
    std::map<QString, Presence> presences;
    if (submissions.isEmpty())
        return presences;
    QStringList kinds;
    for (const Submission &submission : submissions)
        kinds.append(submission.kind);
    kinds.removeDuplicates();
    // Pods come last, so that a controller that has ended is never seen beside a pod from before its end.
    kinds.removeAll("pod");
    kinds.append("pods");
    SORTIE_LET(objects,
               kubectl.get({kinds.join(','),
                            "--selector=" + jobLabel +
                                (submissions.size() == 1 ? '=' + submissions.first().id : QString())}));
    std::optional<Objects> warnings;
    Objects queued;
    for (const Submission &submission : submissions) {
        Presence &presence = presences[submission.id] = Presence::among(objects, jobLabel, submission.id);
        queued += presence.queuedObjects();
        if (!presence.needsWarnings())
            continue;
        if (!warnings)
            warnings = warningsIn(kubectl);
        presence.warnings = *warnings;
    }
    const Objects admissions = queued.isEmpty() ? Objects() : admissionsFor(kubectl, queued);
    for (auto &[id, presence] : presences)
        presence.admissions = admissions;
    return presences;
}

} // namespace sortie::kubernetes
