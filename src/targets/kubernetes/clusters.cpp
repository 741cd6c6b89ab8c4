#include "targets/kubernetes/clusters.h"

#include "accounts/logins.h"
#include "base/log.h"
#include "jobs/follow.h"
#include "offers/wording.h"
#include "support/text.h"
#include "targets/kubernetes/gpulabels.h"
#include "targets/kubernetes/jobclaims.h"
#include "targets/kubernetes/stagingpod.h"
#include "targets/kubernetes/storage.h"
#include "targets/kubernetes/submission.h"

#include <QRegularExpression>

#include <future>

namespace sortie::core {

using namespace kubernetes;

namespace {

QList<store::Job> thoseIn(const Target &target, QList<store::Job> jobs)
{
    jobs.removeIf([&](const store::Job &job) {
        return !isTarget(job.target) || Target::parse(job.target).cluster().text() != target.text();
    });
    return jobs;
}

store::Read<QList<JobClaims>> claimsIn(const store::Store &store, const Target &target)
{
    SORTIE_LET(all, JobClaimsTable(store).all());
    all.removeIf([&](const JobClaims &claims) { return claims.target.text() != target.text(); });
    return all;
}

Result<void> checkIdle(jobs::Context &context, const Target &target, const std::stop_token &stop)
{
    SORTIE_LET(open, context.store().openJobs());
    for (const store::Job &job : thoseIn(target, open)) {
        if (job.isFinished())
            continue;
        const auto now =
            jobs::follow(context, job.id, {.until = jobs::Following::Until::CaughtUp, .stop = stop});
        if (now ? !now->isFinished() : now.error().code != ErrorCode::Gone)
            return now ? makeError(ErrorCode::Busy,
                                   Tr::tr("Job %1 is not finished in %2. Let it end, or cancel it first.")
                                       .arg(leaderOf(job.id), target.text()))
                       : now.error();
    }
    return {};
}

Result<void> checkSettings(const Settings &settings)
{
    static const QRegularExpression name(R"(^([a-z0-9]([-.a-z0-9]{0,251}[a-z0-9])?)?\z)");
    for (const QString &text : {settings.claim, settings.storageClass}) {
        if (!text.contains(name))
            return makeError(
                ErrorCode::BadInput,
                Tr::tr(
                    "\"%1\" cannot name a claim or a storage class, which have only lower-case letters, digits, dots and dashes.")
                    .arg(text));
    }
    SORTIE_TRY(ImageName::parse(settings.image));
    SORTIE_TRY(ImageName::parse(settings.stagingImage));
    return {};
}

/// None for someone without kubectl or a kubeconfig.
Result<QList<Cluster>> clustersIfAny(const store::Store &store, const std::stop_token &stop)
{
    Result<QList<Cluster>> clusters = findClusters(store, stop);
    return clusters || store::isFailure(clusters.error()) ? clusters : QList<Cluster>();
}

} // namespace

Result<QList<Cluster>> findClusters(const store::Store &store, const std::stop_token &stop)
{
    SORTIE_LET(contexts, listContexts(stop));
    std::ranges::stable_partition(contexts, &KubeContext::isCurrent);
    SORTIE_LET(settings, SettingsTable(store).all());
    QList<Target> used;
    std::ranges::transform(settings, std::back_inserter(used), &Settings::target);
    QList<Cluster> clusters;
    for (const KubeContext &known : contexts) {
        const bool isUsed = std::ranges::count(used, known.target.context, &Target::context) > 0;
        clusters.append({known.target, isUsed || (known.isCurrent && !known.runsSignIn)});
        for (const Target &target : used) {
            if (target.context == known.target.context && target.space != known.target.space)
                clusters.append({target, true});
        }
    }
    return clusters;
}

Result<QList<Destination>> clusterDestinations(const store::Store &store, const std::stop_token &stop)
{
    constexpr qsizetype mostNamespaces = 12; // A larger cluster's belong to other people.
    QList<Destination> found;
    const auto add = [&](const Target &target) {
        if (std::ranges::count(found, target.text(), &Destination::target) == 0)
            found.append({target.text(), Tr::tr("%1 / %2 (Kubernetes)").arg(target.context, target.space),
                          "kubernetes"});
    };
    SORTIE_LET(clusters, clustersIfAny(store, stop));
    for (const Cluster &cluster : clusters)
        add(cluster.target);
    for (const Cluster &cluster : clusters) {
        SORTIE_LET(inventory, Inventory::stored(store, cluster.target));
        const QStringList &seen = inventory.namespaces;
        for (const QString &space : seen.size() <= mostNamespaces ? seen : QStringList())
            add({cluster.target.context, space});
    }
    return found;
}

Result<void> scanClusters(const store::Store &store, const std::stop_token &stop)
{
    constexpr int timeoutSeconds = 5;
    SORTIE_LET(clusters, clustersIfAny(store, stop));
    store::Damage overwritten;
    SORTIE_LET(earlier, Inventories(store).all(&overwritten));
    QStringList gone;
    std::ranges::transform(earlier, std::back_inserter(gone), &Inventory::context);
    QStringList asked;
    std::vector<std::future<Result<Inventory>>> inventories;
    for (const Cluster &cluster : clusters) {
        gone.removeAll(cluster.target.context);
        if (!cluster.isFamiliar || asked.contains(cluster.target.context))
            continue;
        asked.append(cluster.target.context);
        inventories.push_back(std::async(std::launch::async, [&store, &stop, target = cluster.target] {
            return Inventory::make(store, Kubectl(target, stop, timeoutSeconds), true);
        }));
    }
    // A cluster that is switched off or behind a VPN is ordinary.
    for (std::future<Result<Inventory>> &inventory : inventories)
        debugIfFailed(inventory.get());
    for (const QString &context : stop.stop_requested() ? QStringList() : gone)
        SORTIE_TRY(Inventories(store).remove(context));
    return {};
}

QList<offers::OwnMachine> clusterMachines(const QList<kubernetes::Inventory> &clusters,
                                          const QList<kubernetes::Settings> &namespaces)
{
    QList<offers::OwnMachine> machines;
    for (const Inventory &inventory : clusters) {
        const auto used = std::ranges::find(namespaces, inventory.context,
                                            [](const Settings &settings) { return settings.target.context; });
        const Target target = used == namespaces.end() ? Target{inventory.context} : used->target;
        const QList<NodePool> &pools = inventory.pools;
        if (pools.isEmpty())
            machines.append({.target = target.text(), .reached = false});
        for (const NodePool &pool : pools) {
            if (pool.gpus > 0 || &pool == &pools.first())
                machines.append(asMachine(target.text(), pool));
        }
    }
    return machines;
}

QList<Message> describePools(const Inventory &inventory)
{
    QList<Message> pools;
    for (const NodePool &pool : inventory.pools) {
        const offers::Offer node = offers::toOffer(asMachine({}, pool));
        const Message gpus = pool.gpus == 0 ? Tr::tr("no GPU") : Message(pool.gpus) + " × " + node.gpu.name;
        pools.append(Tr::tr("%1 with %2, %3 CPUs, %4 memory")
                         .arg(Tr::tr("%n node(s)", nullptr, int(pool.nodes)), gpus,
                              offers::formatAmount(pool.cpus), offers::formatGb(pool.memoryGb)));
    }
    return pools;
}

Result<ClusterState> inspectCluster(const store::Store &store, const Target &target,
                                    const std::stop_token &stop)
{
    constexpr int timeoutSeconds = 60;
    const Kubectl kubectl(target, stop, timeoutSeconds);
    SORTIE_LET(settings, Settings::load(store, target));
    // Jobs come first: the right to them is the one that a namespace is of no use without.
    SORTIE_LET(staging,
               kubectl.get({"job.batch/" + Settings::ownName(), StagingPod::of(settings).reference()}));
    SORTIE_LET(claim, findClaim(kubectl, settings));
    SORTIE_LET(inventory, Inventory::make(store, kubectl, true));
    SORTIE_LET(ofJobs, claimsIn(store, target));
    ClusterState state{inventory, claim.value("metadata")["name"].toString(),
                       claim.value("status")["capacity"]["storage"].toString(),
                       std::ranges::any_of(staging, [](const QJsonObject &one) {
                           return one["status"]["phase"] == "Running" || one["status"]["phase"] == "Pending";
                       })};
    for (const JobClaims &claims : ofJobs) {
        for (const QString &name : claims.names())
            state.jobClaims.append({claims.id, name, claims.size});
    }
    return state;
}

Result<void> saveClusterSettings(jobs::Context &context, const Target &target, const Settings &chosen,
                                 const std::stop_token &stop)
{
    if (!isDnsLabel(target.space))
        return makeError(
            ErrorCode::BadInput,
            Tr::tr("\"%1\" cannot name a namespace, which has only lower-case letters, digits and dashes.")
                .arg(target.space));
    SORTIE_TRY(checkSettings(chosen));
    SORTIE_LET(before, Settings::load(context.store(), target));
    if (chosen.claim != before.claim || chosen.user != before.user) {
        const Kubectl kubectl(target, stop);
        SORTIE_TRY(checkIdle(context, target, stop));
        SORTIE_LET(claim, findClaim(kubectl, before));
        if (before.claim.isEmpty() && !claim.isEmpty())
            return makeError(
                ErrorCode::Busy,
                Tr::tr(
                    "Sortie has files on the claim %1, which it could then no longer read. Remove its storage in %2 first.")
                    .arg(before.claimName(), target.text()));
        context.disconnect(target.text());
        SORTIE_TRY(kubectl.remove(stagingObjects(), true));
    }
    return Settings::change(context.store(), target, [&](Settings &settings) {
        settings = chosen;
        settings.storageFailedAt = 0;
    });
}

store::Read<QString> describeCleaning(const store::Store &store, const Target &target)
{
    SORTIE_LET(settings, Settings::load(store, target));
    SORTIE_LET(ofJobs, claimsIn(store, target));
    QStringList ids;
    SORTIE_LET(all, store.jobs());
    for (const store::Job &job : thoseIn(target, all)) {
        const bool isRemoved =
            settings.claim.isEmpty() || std::ranges::count(ofJobs, job.id, &JobClaims::id) > 0;
        if (isRemoved && !job.isFollower() &&
            (!job.hasJournal || (job.status.outputCount > 0 && !job.hasOutputs)))
            ids.append(job.id);
    }
    QString removal =
        settings.claim.isEmpty()
            ? Tr::tr(
                  "The staging pod and the volume claim %1 are removed, with the projects, data and environments on it.")
                  .arg(settings.claimName())
            : Tr::tr("The staging pod is removed. The claim %1 is your own, and stays as it is.")
                  .arg(settings.claim);
    if (!ofJobs.isEmpty())
        removal += ' ' + QString(Tr::tr("The claims that jobs have of their own are removed too."));
    return ids.isEmpty()
               ? removal
               : QString(
                     removal + ' ' +
                     Tr::tr("These jobs have a log or outputs that are only there: %1.").arg(ids.join(", ")));
}

Result<void> cleanCluster(jobs::Context &context, const Target &target, const std::stop_token &stop)
{
    SORTIE_TRY(checkIdle(context, target, stop));
    SORTIE_LET(settings, Settings::load(context.store(), target));
    SORTIE_LET(submissions, Submissions(context.store()).all());
    for (const Submission &made : submissions) {
        if (made.target.text() == target.text())
            SORTIE_TRY(retract(context.store(), made.id, stop));
    }
    SORTIE_LET(ofJobs, claimsIn(context.store(), target));
    for (const JobClaims &claims : ofJobs)
        SORTIE_TRY(releaseClaims(context.store(), claims.id, stop));
    context.disconnect(target.text());
    SORTIE_TRY(removeStorage(Kubectl(target, stop), settings));
    return Settings::change(context.store(), target, [](Settings &stored) { stored.storageFailedAt = 0; });
}

} // namespace sortie::core
