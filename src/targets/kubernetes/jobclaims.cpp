#include "targets/kubernetes/jobclaims.h"

namespace sortie::kubernetes {

static QStringList referencesTo(const JobClaims &claims)
{
    QStringList references;
    for (const QString &name : claims.names())
        references.append("persistentvolumeclaim/" + name);
    return references;
}

JobClaims JobClaims::of(const Workload &workload, const Target &target)
{
    return {.id = workload.id,
            .target = target,
            .keeper = referenceTo(keeperOf(workload)),
            .size = workload.claimOfEachPod.value_or(ClaimRequest()).size,
            .user = workload.user};
}

void JobClaims::notePods(const Presence &presence, int count)
{
    for (int rank = 0; rank < count; ++rank) {
        const QJsonObject pod = presence.runningPod(rank);
        pods.append(pod["metadata"]["name"].toString());
        for (const QJsonValue toleration : pod["spec"]["tolerations"].toArray()) {
            if (!tolerations.contains(toleration))
                tolerations.append(toleration);
        }
    }
}

StagingPod JobClaims::stagingPodFor(int rank) const
{
    return {keeper.section('/', 1) + "-results-" + QString::number(rank), names().value(rank), user,
            tolerations};
}

QStringList JobClaims::names() const
{
    QStringList claims;
    for (const QString &pod : pods)
        claims.append(pod + '-' + homeVolume);
    return claims;
}

QJsonObject JobClaims::toJson() const
{
    return {{"id", id},
            {"context", target.context},
            {"namespace", target.space},
            {"keeper", keeper},
            {"pods", QJsonArray::fromStringList(pods)},
            {"size", size},
            {"user", user},
            {"tolerations", tolerations}};
}

std::optional<JobClaims> JobClaims::fromJson(const QJsonObject &json)
{
    if (!json["id"].isString()) // It would pass for what a deleted job has left.
        return std::nullopt;
    return JobClaims{json["id"].toString(),        {json["context"].toString(), json["namespace"].toString()},
                     json["keeper"].toString(),    json["pods"].toVariant().toStringList(),
                     json["size"].toString(),      json["user"].toInt(),
                     json["tolerations"].toArray()};
}

Result<void> keepClaims(const Kubectl &kubectl, const JobClaims &claims, const QJsonArray &owners)
{
    SORTIE_TRY(addOwners(kubectl, referencesTo(claims), owners));
    SORTIE_TRY(
        kubectl.run({"patch", claims.keeper, "--patch", R"({"data": {")" + stagedKey + R"(": "yes"}})"}));
    return {};
}

Result<void> releaseClaims(const store::Store &store, const QString &id, const std::stop_token &stop)
{
    SORTIE_LET(claims, JobClaimsTable(store).find(id));
    if (!claims)
        return {};
    SORTIE_TRY(retract(store, id, stop));
    // Claims before pods, since no staging pod is started for a claim that is being deleted.
    QStringList objects = referencesTo(*claims) << claims->keeper;
    for (int rank = 0; rank < claims->pods.size(); ++rank)
        objects.append(claims->stagingPodFor(rank).reference());
    SORTIE_TRY(Kubectl(claims->target, stop).remove(objects, false));
    return JobClaimsTable(store).remove(id);
}

} // namespace sortie::kubernetes
