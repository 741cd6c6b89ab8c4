#include "cli/output.h"
#include "cli/terminalprompter.h"
#include "support/text.h"
#include "targets/kubernetes/clusters.h"

namespace sortie::cli {
namespace {

using namespace kubernetes;

QJsonObject toJson(const Target &target, const Settings &settings, const Inventory &inventory)
{
    QJsonArray pools;
    for (const NodePool &pool : inventory.pools)
        pools.append(QJsonObject{{"nodes", pool.nodes},
                                 {"gpu", pool.gpuType},
                                 {"gpu_count", pool.gpus},
                                 {"vcpus", pool.cpus},
                                 {"memory_gb", pool.memoryGb}});
    return {{"target", target.text()},
            {"context", target.context},
            {"namespace", target.space},
            {"nodes", pools},
            {"image", settings.image},
            {"staging_image", settings.stagingImage},
            {"idle_seconds", settings.idleSeconds},
            {"storage", settings.usesStorage},
            {"claim", settings.claimName()},
            {"storage_class", settings.storageClass},
            {"size_gb", settings.storageGb},
            {"user", settings.user},
            {"grows", settings.grows}};
}

Result<void> listClusters(const Arguments &arguments)
{
    SORTIE_LET(context, openContext(arguments));
    const store::Store &store = context->store();
    SORTIE_LET(clusters, core::findClusters(store, {}));
    SORTIE_TRY(core::scanClusters(store, {}));
    QJsonArray json;
    QList<QStringList> rows;
    for (const core::Cluster &cluster : clusters) {
        SORTIE_LET(inventory, Inventory::stored(store, cluster.target));
        SORTIE_LET(settings, Settings::load(store, cluster.target));
        json.append(toJson(cluster.target, settings, inventory));
        rows.append({cluster.target.text(), inventory.at == 0 ? Tr::tr("not reached yet")
                                            : !inventory.seesNodes
                                                ? Tr::tr("hidden from you")
                                                : joinMessages(core::describePools(inventory), "; ")});
    }
    if (arguments.json())
        printJson(json);
    else if (rows.isEmpty())
        printNote(Tr::tr(
            "kubectl knows no cluster. Put your cluster's kubeconfig in ~/.kube/config, or name it in KUBECONFIG."));
    else
        printTable({Tr::tr("TARGET"), Tr::tr("NODES")}, rows);
    return {};
}

Result<void> testCluster(const Arguments &arguments)
{
    SORTIE_LET(context, openContext(arguments));
    SORTIE_LET(target, resolveName(arguments.positional.value(0)));
    SORTIE_LET(state, core::inspectCluster(context->store(), target, {}));
    if (arguments.json()) {
        SORTIE_LET(settings, Settings::load(context->store(), target));
        QJsonObject json = toJson(target, settings, state.inventory);
        json["has_claim"] = !state.claim.isEmpty();
        json["staging"] = state.isStaging;
        QJsonArray claims;
        for (const core::ClusterState::JobClaim &claim : state.jobClaims)
            claims.append(QJsonObject{{"job", claim.job}, {"claim", claim.name}, {"size", claim.size}});
        json["job_claims"] = claims;
        printJson(json);
        return {};
    }
    QList<QStringList> rows{{Tr::tr("%1 answers, and you are signed in.").arg(target.text())}};
    for (const Message &pool : core::describePools(state.inventory))
        rows.append(QStringList{pool});
    if (!state.claim.isEmpty())
        rows.append(QStringList{
            Tr::tr("Sortie's files are on the volume claim %1 (%2).").arg(state.claim, state.claimSize)});
    else if (state.jobClaims.isEmpty())
        rows.append(QStringList{Tr::tr("Sortie keeps nothing there.")});
    for (const core::ClusterState::JobClaim &claim : state.jobClaims)
        rows.append(QStringList{Tr::tr("Job %1 has the volume claim %2 (%3) until its results are fetched.")
                                    .arg(claim.job, claim.name, claim.size)});
    printTable({}, rows);
    return {};
}

Result<bool> yesOrNo(const Arguments &arguments, const QString &option, bool fallback)
{
    const QString answer = arguments.value(option, fallback ? "yes" : "no");
    if (answer != "yes" && answer != "no")
        return makeError(ErrorCode::BadInput, Tr::tr("Give --%1 yes or no, not \"%2\".").arg(option, answer));
    return answer == "yes";
}

Result<void> setCluster(const Arguments &arguments)
{
    SORTIE_LET(context, openContext(arguments));
    SORTIE_LET(target, resolveName(arguments.positional.value(0)));
    SORTIE_LET(settings, Settings::load(context->store(), target));
    SORTIE_LET(size, arguments.integer("size", settings.storageGb, 1, 1'000'000));
    SORTIE_LET(idle, arguments.integer("idle", settings.idleSeconds, 10, 86'400));
    SORTIE_LET(user, arguments.integer("user", settings.user, 0, std::numeric_limits<int>::max()));
    SORTIE_LET(usesStorage, yesOrNo(arguments, "storage", settings.usesStorage));
    SORTIE_LET(grows, yesOrNo(arguments, "grows", settings.grows));
    settings.image = arguments.value("image", settings.image);
    settings.stagingImage = arguments.value("staging-image", settings.stagingImage);
    settings.claim = arguments.value("claim", settings.claim);
    settings.storageClass = arguments.value("storage-class", settings.storageClass);
    settings.storageGb = size;
    settings.idleSeconds = idle;
    settings.user = user;
    settings.usesStorage = usesStorage;
    settings.grows = grows;
    SORTIE_TRY(core::saveClusterSettings(*context, target, settings, {}));
    SORTIE_LET(inventory, Inventory::stored(context->store(), target));
    if (arguments.json())
        printJson(toJson(target, settings, inventory));
    else
        printNote(Tr::tr("The settings of %1 are saved.").arg(target.text()));
    return {};
}

Result<void> cleanCluster(const Arguments &arguments)
{
    SORTIE_LET(context, openContext(arguments));
    SORTIE_LET(target, resolveName(arguments.positional.value(0)));
    SORTIE_LET(loss, core::describeCleaning(context->store(), target));
    SORTIE_TRY(confirm(loss + ' ' + Tr::tr("Go on?"), arguments.yes()));
    SORTIE_TRY(core::cleanCluster(*context, target, {}));
    printNote(Tr::tr("Sortie has no pod and no claim of its own in %1 now.").arg(target.text()));
    return {};
}

const Registration registration{
    {"cluster list", {}, Tr::tr("List the Kubernetes contexts and namespaces"), {}, listClusters},
    {"cluster test", "TARGET", Tr::tr("Sign in to a cluster and describe it"), {}, testCluster},
    {"cluster set",
     "TARGET",
     Tr::tr("Change how Sortie uses a namespace"),
     {{"image", "NAME", Tr::tr("The image for a spec that names none")},
      {"staging-image", "NAME", Tr::tr("The image of the staging pod; any with a shell")},
      {"idle", "SECONDS", Tr::tr("End the staging pod after this long unused")},
      {"storage", "yes|no", Tr::tr("With no, use no volume claim")},
      {"storage-class", "NAME", Tr::tr("Make claims in this class")},
      {"size", "GB", Tr::tr("Make claims this large")},
      {"claim", "NAME", Tr::tr("Use this claim of yours instead")},
      {"user", "UID", Tr::tr("Run the pods as this user")},
      {"grows", "yes|no", Tr::tr("With yes, a job that fits no node waits for the cluster to add one")}},
     setCluster},
    {"cluster clean", "TARGET", Tr::tr("Remove Sortie's volume claims and staging pod"), {}, cleanCluster},
};

} // namespace
} // namespace sortie::cli
