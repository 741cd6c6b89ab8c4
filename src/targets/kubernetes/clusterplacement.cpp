#include "targets/kubernetes/clusterplacement.h"

#include "base/log.h"
#include "base/wait.h"
#include "jobs/machinereview.h"
#include "jobs/notificationcheck.h"
#include "jobs/supervision.h"
#include "offers/wording.h"
#include "support/text.h"
#include "targets/kubernetes/jobclaims.h"
#include "targets/kubernetes/kueue.h"
#include "targets/kubernetes/submission.h"
#include "targets/kubernetes/yaml.h"

namespace sortie::core {

using namespace kubernetes;

namespace {

/// A launch that follows its review at once does not ask the cluster the same again.
class LastReview {
public:
    static LastReview &instance()
    {
        static LastReview last;
        return last;
    }

    void keep(const store::Store &store, const Launch &launch, const Preflight &preflight)
    {
        const std::scoped_lock lock(m_mutex);
        m_question = questionOf(store, launch, preflight.target);
        m_preflight = preflight;
        m_at = unixTime();
    }

    std::optional<Preflight> take(const store::Store &store, const Launch &launch)
    {
        constexpr double freshSeconds = 5;
        const std::scoped_lock lock(m_mutex);
        const bool fits = unixTime() - std::exchange(m_at, 0) < freshSeconds && m_question &&
                          m_question == questionOf(store, launch, m_preflight.target);
        return fits ? std::optional(m_preflight) : std::nullopt;
    }

private:
    /// Absent if the settings cannot be read. The launch then makes its own checks, which report that.
    static std::optional<QString> questionOf(const store::Store &store, const Launch &launch,
                                             const Target &target)
    {
        const auto settings = Settings::load(store, target);
        if (!settings)
            return std::nullopt;
        Workload workload = workloadOf(launch, target, *settings, {});
        workload.id = exampleId;
        QString question = launch.target;
        for (const QJsonObject &object : controllersOf(workload))
            question += toYaml(object);
        return question;
    }

    std::mutex m_mutex;
    std::optional<QString> m_question;
    Preflight m_preflight;
    double m_at = 0;
};

Message describeClaim(const ClaimRequest &request)
{
    const QString storageClass = request.storageClass.value_or(QString());
    return storageClass.isEmpty() ? Message(request.size)
                                  : Tr::tr("%1 of the class %2").arg(request.size, storageClass);
}

Message describeOwnClaims(const ClaimRequest &request)
{
    return Tr::
        tr("Each pod gets a volume claim of its own (%1), which keeps the results after its GPUs are freed, "
           "and is removed once they are fetched. This computer must stay on until the pods have started.")
            .arg(describeClaim(request));
}

Message describeBilledClass(const StoragePlan &storage)
{
    return storage.billedClass.isEmpty()
               ? Message()
               : Tr::tr(
                     "The class %1 would give shared storage on a file server that the cloud bills for, so Sortie "
                     "uses it only if you name it in the cluster's settings.")
                     .arg(storage.billedClass);
}

Message describeStorage(const Preflight &preflight)
{
    const StoragePlan &storage = preflight.storage;
    const QString claim = preflight.settings.claimName();
    if (!storage.existing.isEmpty())
        return Tr::tr("It is staged on the volume claim %1, so it starts and runs with Sortie closed.")
            .arg(claim);
    if (storage.attempts.isEmpty())
        return joinMessages(
            {describeOwnClaims(storage.forEachPod.value_or(ClaimRequest())), describeBilledClass(storage)});
    Message making =
        Tr::tr(
            "Sortie first makes the volume claim %1 (%2), so that the job starts and runs with Sortie closed.")
            .arg(claim, describeClaim(storage.attempts.first()));
    if (storage.isCertain)
        return making;
    return making + ' ' +
           (storage.forEachPod
                ? Tr::tr(
                      "If the cluster has no volume for it, each pod gets a claim of its own (%1), and this "
                      "computer must stay on until the pods have started.")
                      .arg(describeClaim(*storage.forEachPod))
                : Tr::tr(
                      "If the cluster has no volume for it, this computer must stay on until the job ends."));
}

Message noStorageWarning(const Preflight &preflight)
{
    return joinMessages(
        {Tr::tr(
             "Sortie has no volume claim in %1, so this computer must stay on: it sends the project once the "
             "pod is running, and fetches the outputs before the pod is freed. Until then the pod holds its GPUs, "
             "and after six hours it ends and takes the outputs along. A storage class or a claim in the "
             "cluster's settings avoids that.")
             .arg(preflight.target.text()),
         describeBilledClass(preflight.storage)});
}

/// What Sortie chose for want of a word in the spec.
Message describeChoices(const Workload &workload, const Launch &launch)
{
    QList<Message> sentences;
    for (const PodGroup &group : workload.groups) {
        const spec::Resources &asked = launch.nodes[std::size_t(group.firstRank)].resources;
        QList<Message> amounts;
        if (asked.vcpus <= 0 && group.cpus > 0)
            amounts << Tr::tr("%1 CPUs").arg(offers::formatAmount(group.cpus));
        if (asked.memoryGb <= 0 && group.memoryGb > 0)
            amounts << Tr::tr("%1 of memory").arg(offers::formatGb(group.memoryGb));
        if (amounts.isEmpty())
            continue;
        const Message all =
            amounts.size() == 1 ? amounts[0] : Tr::tr("%1 and %2").arg(amounts[0], amounts[1]);
        sentences
            << (group.role.isEmpty()
                    ? Tr::tr("Unless resources says otherwise, a pod gets %1.").arg(all)
                    : Tr::tr("Unless resources says otherwise, a pod of %1 gets %2.").arg(group.role, all));
    }
    if (workload.usesKueue)
        sentences << Tr::tr("It goes through the Kueue queue %1.").arg(workload.queue);
    else if (!workload.queue.isEmpty() && !workload.isService())
        sentences << Tr::tr("It goes through the Volcano queue %1.").arg(workload.queue);
    return joinMessages(sentences);
}

/// A preview needs no cluster. It asks one briefly only where that cannot open a browser.
bool seemsToHaveKueue(const Target &target, const Settings &settings, const Launch &launch)
{
    constexpr int timeoutSeconds = 5;
    const QList<KubeContext> contexts = listContexts(launch.stop).valueOr({});
    const bool mayAsk = std::ranges::any_of(contexts, [&](const KubeContext &known) {
        return known.target.context == target.context && !known.runsSignIn;
    });
    const auto queues = mayAsk ? LocalQueues::find(Kubectl(target, launch.stop, timeoutSeconds)) : Error();
    return queues && !queues->areHidden ? queues->names.contains(launch.plan.spec.kubernetes.queue)
                                        : !settings.queue.isEmpty();
}

QString describePods(const Workload &workload)
{
    int pods = 0;
    int gpus = 0;
    for (const PodGroup &group : workload.groups) {
        const int count = workload.isService() ? workload.service.replicas : group.count;
        pods += count;
        gpus += count * group.gpus;
    }
    return Tr::tr("%1 of %2 with %3, in the namespace %4.")
        .arg(pods == 1 ? Tr::tr("One pod") : Tr::tr("%n pod(s)", nullptr, int(pods)), workload.image,
             gpus == 0   ? Tr::tr("no GPU")
             : gpus == 1 ? Tr::tr("%n GPU(s)", nullptr, 1)
                         : Tr::tr("%n GPU(s) in all", nullptr, int(gpus)),
             workload.space);
}

QString commentedOut(const QString &text)
{
    return "# " + text.trimmed().replace("\n", "\n# ") + '\n';
}

QStringList pullSecretsIn(const QJsonObject &additions)
{
    QStringList names;
    for (const QJsonValue secret : additions["imagePullSecrets"].toArray())
        names.append(secret["name"].toString());
    return names;
}

} // namespace

Result<QString> ClusterPlacement::preview(const Launch &launch)
{
    // The kubeconfig only adds the context's own namespace, and a preview does without.
    const Target target = resolve(launch.target, launch.stop).valueOr(Target::parse(launch.target));
    SORTIE_LET(settings, Settings::load(m_context.store(), target));
    SORTIE_LET(inventory, Inventory::stored(m_context.store(), target));
    const QString &queue = launch.plan.spec.kubernetes.queue;
    const bool usesKueue = !queue.isEmpty() && seemsToHaveKueue(target, settings, launch);
    const Workload workload =
        workloadOf(launch, target, settings, inventory, {usesKueue ? queue : QString()});
    QStringList documents;
    for (const QJsonObject &object : controllersOf(workload) + companionsOf(workload)) {
        const bool isSecret = object["kind"] == "Secret";
        documents.append(
            (isSecret ? commentedOut(Tr::tr("The values are filled in at the launch.")) : QString()) +
            toYaml(object));
    }
    if (workload.isService())
        documents.append(toYaml(deploymentService(workload)));
    if (!settings.usesStorage)
        return documents.join("---\n");
    if (settings.claim.isEmpty())
        documents.append(
            commentedOut(Tr::tr(
                "Made once, and kept for later jobs. Where the cluster has no shared volume for it, each pod gets a ReadWriteOnce claim of its own.")) +
            toYaml(claimManifest(target.space, usualClaim(settings, launch.plan.spec.resources.storageGb))));
    return documents.join("---\n") + '\n' +
           commentedOut(
               Tr::tr(
                   "Sortie puts the project and its agent on the claim through this pod, which ends when it is idle:") +
               '\n' + toYaml(stagingManifest(target.space, StagingPod::of(settings), settings)));
}

Result<Review> ClusterPlacement::review(const Launch &launch)
{
    SORTIE_LET(preflight, runPreflight(m_context.store(), launch));
    const StoragePlan &storage = preflight.storage;
    const Workload workload = preflight.workload(launch);
    SORTIE_LET(problems, tryNotifications(launch, preflight));
    LastReview::instance().keep(m_context.store(), launch, preflight);
    Review result{.warnings = preflight.warnings + problems, .machine = describePods(workload)};
    if (const Message choices = describeChoices(workload, launch); !choices.empty())
        result.machine += ' ' + QString(choices);
    if (storage.mayBeShared() || storage.forEachPod)
        result.machine += ' ' + QString(describeStorage(preflight));
    else
        result.warnings.append(noStorageWarning(preflight));
    if (!launch.plan.request.environment.kind.empty()) {
        result.environment = describeEnvironment(launch.plan, false);
        if (workload.buildsOnPodsDisk)
            result.environment +=
                ' ' + QString(Tr::tr("The claim's file system is no place for that, so each job "
                                     "builds it on its pod's disk."));
        result.downloadsEnvironment = !storage.hasClaim() || workload.buildsOnPodsDisk;
    }
    return result;
}

Result<QStringList> ClusterPlacement::tryNotifications(const Launch &launch, const Preflight &preflight)
{
    const protocol::NotificationRequest &request = launch.plan.request.notices;
    if (!request.wantsMail() && request.webhook.empty())
        return QStringList();
    if (preflight.storage.hasClaim()) {
        Result<QStringList> inCluster =
            checkNotifications(m_context, request, preflight.target.text(), launch.stop);
        if (inCluster || launch.stop.stop_requested())
            return inCluster;
        logFailure(
            inCluster.error()); // The launch may yet get the staging pod started, with the job's image.
    }
    // A review makes no claim, and so may have no pod to try from. What is wrong here is mostly wrong there
    // too.
    QStringList ofSettings;
    deliveryFor(request, preflight.target.text(), ofSettings);
    SORTIE_LET(problems, checkNotifications(m_context, request, jobs::localTarget, launch.stop));
    for (QString &problem : problems) {
        if (!ofSettings.contains(problem))
            problem +=
                ' ' + QString(Tr::tr(
                          "That was tried from this computer, since Sortie has no pod in the cluster yet."));
    }
    return problems;
}

Result<void> ClusterPlacement::check(const Launch &launch)
{
    const std::optional<Preflight> reviewed = LastReview::instance().take(m_context.store(), launch);
    SORTIE_LET(preflight, reviewed ? *reviewed : runPreflight(m_context.store(), launch));
    m_preflight = preflight;
    return {};
}

Result<void> ClusterPlacement::acquire(Launch &launch)
{
    m_workload = m_preflight.workload(launch);
    m_workload.secrets =
        std::exchange(launch.secrets, {}); // They go into a Secret, and never onto the claim.
    m_workload.registryLogin = dockerConfigFor(m_workload.image);
    for (Node &node : launch.nodes) {
        node.target.name = m_preflight.target.text();
        node.request.image.clear();
        for (const PodGroup &group : std::as_const(m_workload.groups)) {
            if (group.firstRank <= node.request.node.rank)
                node.request.gpu.required = group.gpus > 0;
        }
    }
    SORTIE_LET(hasClaim, acquireStorage(launch));
    if (!hasClaim)
        return m_workload.isService() ? serviceNeedsStorage(m_preflight.target) : acquirePods(launch);
    for (Node &node : launch.nodes)
        node.request.scheduler = "kubernetes";
    SORTIE_TRY(m_context.connect(m_preflight.target.text(), jobs::Asking::Allowed, launch.stop));
    // Where all nodes are alike, the staging pod's has had its agent installed just now.
    const Inventory &inventory = m_preflight.inventory;
    if (servedProcessors().size() > 1 &&
        (inventory.processors != m_workload.agents.keys() || m_workload.agents.size() > 1)) {
        m_besideUpload =
            std::async(std::launch::async, providePrograms, Kubectl(m_preflight.target, launch.stop),
                       StagingPod::of(m_preflight.settings).reference(), m_workload.agents.keys(),
                       !launch.plan.request.environment.kind.empty());
    }
    return {};
}

Result<bool> ClusterPlacement::acquireStorage(const Launch &launch)
{
    const StoragePlan &storage = m_preflight.storage;
    SORTIE_TRY(Settings::change(m_context.store(), m_preflight.target, [&](Settings &settings) {
        settings.spareImage = m_workload.image;
        settings.pullSecrets = pullSecretsIn(m_workload.additions);
        if (storage.mayBeShared())
            settings.user = m_workload.user;
        if (m_workload.usesKueue)
            settings.queue = m_workload.queue;
    }));
    if (storage.hasClaim() || !storage.mayBeShared())
        return storage.hasClaim();
    launch.onPhase(Tr::tr("Making the volume claim %1").arg(m_workload.claim));
    m_madeClaim = storage.existing.isEmpty();
    m_context.disconnect(m_preflight.target.text());
    SORTIE_LET(isProvided,
               provideStorage(m_context.store(), Kubectl(m_preflight.target, launch.stop), storage));
    launch.onPhase(isProvided           ? Message()
                   : storage.forEachPod ? describeOwnClaims(*storage.forEachPod)
                                        : noStorageWarning(m_preflight));
    return isProvided;
}

Result<Presence> ClusterPlacement::awaitPods(const Launch &launch)
{
    constexpr double secondsForVolume = 600;
    const Kubectl kubectl(m_preflight.target, launch.stop);
    SORTIE_LET(stored, Submissions(m_context.store()).find(m_workload.id));
    const Submission made = stored.value_or(Submission{});
    Message told;
    for (double start = unixTime(), volumeDueAt = start + secondsForVolume;;) {
        const auto presences = findPresences(kubectl, {made});
        if (!presences && presences.error().code != ErrorCode::Unreachable)
            return presences.error();
        const QueueEntry entry =
            presences ? presences->at(made.id).entry() : QueueEntry{.message = presences.error().message};
        if (entry.state == QueueEntry::State::Running) {
            launch.onPhase({});
            return presences->at(made.id);
        }
        if (entry.state == QueueEntry::State::Ended)
            return makeError(ErrorCode::Failed,
                             Tr::tr("The pod ended before the job was sent to it. %1").arg(entry.message));
        if (entry.reason != EndReason::WaitingForVolume)
            volumeDueAt = unixTime() + secondsForVolume;
        else if (unixTime() > volumeDueAt)
            return makeError(
                ErrorCode::Failed,
                Tr::tr("The job's pod got no volume in ten minutes. Choose another storage class in the "
                       "cluster's settings."),
                QString(entry.message));
        if (std::exchange(told, entry.message) != entry.message)
            launch.onPhase(told);
        sleepFor(std::chrono::milliseconds(int(std::clamp((unixTime() - start) * 50, 100.0, 5000.0))),
                 launch.stop);
    }
}

Result<void> ClusterPlacement::acquirePods(Launch &launch)
{
    const store::Store &store = m_context.store();
    const Kubectl kubectl(m_preflight.target, launch.stop);
    m_workload.claim.clear();
    m_workload.claimOfEachPod = m_preflight.storage.forEachPod;
    m_madeClaim = false;
    const bool hasClaims = m_workload.claimOfEachPod.has_value();
    JobClaims claims = JobClaims::of(m_workload, m_preflight.target);
    if (hasClaims)
        SORTIE_TRY(JobClaimsTable(store).put(claims.id, claims));
    SORTIE_LET(keepers, kubernetes::submit(store, kubectl, m_workload,
                                           hasClaims ? Objects({keeperOf(m_workload)}) : Objects()));
    ensureSupervisor();
    SORTIE_LET(presence, awaitPods(launch));
    if (hasClaims) {
        claims.notePods(presence, m_workload.podCount());
        SORTIE_TRY(JobClaimsTable(store).put(claims.id, claims));
        m_besideUpload = std::async(std::launch::async, keepClaims, kubectl, claims, keepers);
    }
    const std::string leaderAddress =
        presence.runningPod(0).value("status")["podIP"].toString().toStdString();
    for (Node &node : launch.nodes) {
        node.target.name = m_preflight.target.withJob(toQt(node.request.id)).text();
        if (hasClaims) // The pod's first process runs the job, and ends with it.
            node.request.scheduler = "kubernetes";
        else // The pod has its GPUs by now, and its agent would take an image with no nvidia-smi for a lack
             // of them.
            node.request.gpu.required = false;
        if (launch.nodes.size() > 1)
            node.request.node.leadAddresses = {leaderAddress};
    }
    return {};
}

Result<void> ClusterPlacement::submit(const Launch &launch)
{
    if (m_besideUpload.valid())
        SORTIE_TRY(m_besideUpload.get());
    if (m_workload.claim.isEmpty())
        return {};
    SORTIE_TRY(kubernetes::submit(m_context.store(), Kubectl(m_preflight.target, launch.stop), m_workload));
    if (m_workload.isService() || !m_workload.secrets.empty() || !m_workload.registryLogin.isEmpty())
        ensureSupervisor();
    return {};
}

void ClusterPlacement::abandon(const Launch &launch)
{
    const store::Store &store = m_context.store();
    const QString id = toQt(launch.nodes.front().request.id);
    if (m_besideUpload.valid())
        debugIfFailed(m_besideUpload.get());
    if (!retract(store, id, {}) || !releaseClaims(store, id, {}))
        ensureSupervisor();
    // Another launch may have begun to use the claim.
    const auto open = store.openJobs();
    logIfFailed(open);
    const bool isAlone = open && std::ranges::none_of(*open, [&](const store::Job &job) {
                             return leaderOf(job.id) != id && !job.isFinished() &&
                                    (job.target == launch.target || job.target == m_preflight.target.text());
                         });
    if (m_madeClaim && isAlone) {
        m_context.disconnect(m_preflight.target.text());
        logIfFailed(removeStorage(Kubectl(m_preflight.target, {}), m_preflight.settings));
    }
}

} // namespace sortie::core
