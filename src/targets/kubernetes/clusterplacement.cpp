#include "targets/kubernetes/clusterplacement.h"

#include "base/wait.h"
#include "jobs/machinereview.h"
#include "jobs/supervision.h"
#include "support/text.h"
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

QString describeStorage(const Preflight &preflight)
{
    const StoragePlan &storage = preflight.storage;
    const QString claim = preflight.settings.claimName();
    if (!storage.existing.isEmpty())
        return Tr::tr("It is staged on the volume claim %1, so it starts and runs with Sortie closed.")
            .arg(claim);
    const QString making =
        Tr::tr(
            "Sortie first makes the volume claim %1 (%2), so that the job starts and runs with Sortie closed.")
            .arg(claim, storage.attempts.first().size);
    return storage.isCertain
               ? making
               : making + ' ' +
                     Tr::tr(
                         "If the cluster has no volume for it, this computer must stay on until the job ends.");
}

Message noStorageWarning(const Target &target)
{
    return Tr::
        tr("Sortie has no shared storage in %1, so this computer must stay on: it sends the project once the "
           "pod is running, and fetches the outputs before the pod is freed. A storage class or a claim in the "
           "cluster's settings avoids that.")
            .arg(target.text());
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
    const Workload workload = workloadOf(launch, target, settings, inventory);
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
            commentedOut(Tr::tr("Made once, and kept for later jobs.")) +
            toYaml(claimManifest(target.space, usualClaim(settings, launch.plan.spec.resources.storageGb))));
    return documents.join("---\n") + '\n' +
           commentedOut(
               Tr::tr(
                   "Sortie puts the project and its agent on the claim through this pod, which ends when it is idle:") +
               '\n' + toYaml(stagingManifest(target.space, settings)));
}

Result<Review> ClusterPlacement::review(const Launch &launch)
{
    SORTIE_LET(preflight, runPreflight(m_context.store(), launch));
    LastReview::instance().keep(m_context.store(), launch, preflight);
    const Workload workload = workloadOf(launch, preflight.target, preflight.settings, preflight.inventory);
    Review result{.warnings = preflight.warnings, .machine = describePods(workload)};
    if (preflight.storage.isHopeless())
        result.warnings.append(noStorageWarning(preflight.target));
    else
        result.machine += ' ' + describeStorage(preflight);
    if (!launch.plan.request.environment.kind.empty()) {
        result.environment = describeEnvironment(launch.plan, false);
        result.downloadsEnvironment = !preflight.storage.hasClaim();
    }
    return result;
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
    m_workload = workloadOf(launch, m_preflight.target, m_preflight.settings, m_preflight.inventory);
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
    return {};
}

Result<bool> ClusterPlacement::acquireStorage(const Launch &launch)
{
    const StoragePlan &storage = m_preflight.storage;
    SORTIE_TRY(Settings::change(m_context.store(), m_preflight.target, [&](Settings &settings) {
        settings.spareImage = m_workload.image;
        settings.pullSecrets = pullSecretsIn(m_workload.additions);
        if (!storage.isHopeless())
            settings.user = m_workload.user;
    }));
    if (storage.hasClaim() || storage.isHopeless())
        return storage.hasClaim();
    launch.onPhase(Tr::tr("Making the volume claim %1").arg(m_workload.claim));
    m_madeClaim = storage.existing.isEmpty();
    m_context.disconnect(m_preflight.target.text());
    SORTIE_LET(isProvided,
               provideStorage(m_context.store(), Kubectl(m_preflight.target, launch.stop), storage));
    launch.onPhase(isProvided ? Message() : noStorageWarning(m_preflight.target));
    return isProvided;
}

Result<void> ClusterPlacement::acquirePods(Launch &launch)
{
    const Kubectl kubectl(m_preflight.target, launch.stop);
    m_workload.claim.clear();
    m_madeClaim = false;
    SORTIE_TRY(kubernetes::submit(m_context.store(), kubectl, m_workload));
    ensureSupervisor();
    SORTIE_LET(stored, Submissions(m_context.store()).find(m_workload.id));
    const Submission made = stored.value_or(Submission{});
    Presence presence;
    Message told;
    for (const double start = unixTime();;) {
        const auto presences = findPresences(kubectl, {made});
        if (!presences && presences.error().code != ErrorCode::Unreachable)
            return presences.error();
        presence = presences ? presences->at(made.id) : presence;
        const QueueEntry entry =
            presences ? presence.entry() : QueueEntry{.message = presences.error().message};
        if (entry.state == QueueEntry::State::Running)
            break;
        if (entry.state == QueueEntry::State::Ended)
            return makeError(ErrorCode::Failed,
                             Tr::tr("The pod ended before the job was sent to it. %1").arg(entry.message));
        if (std::exchange(told, entry.message) != entry.message)
            launch.onPhase(told);
        sleepFor(std::chrono::milliseconds(int(std::clamp((unixTime() - start) * 50, 100.0, 5000.0))),
                 launch.stop);
    }
    launch.onPhase({});
    const std::string leaderAddress =
        presence.runningPod(0).value("status")["podIP"].toString().toStdString();
    for (Node &node : launch.nodes) {
        node.target.name = m_preflight.target.withJob(toQt(node.request.id)).text();
        // The pod has its GPUs by now, and its agent would take an image with no nvidia-smi for a lack of
        // them.
        node.request.gpu.required = false;
        if (launch.nodes.size() > 1)
            node.request.node.leadAddresses = {leaderAddress};
    }
    return {};
}

Result<void> ClusterPlacement::submit(const Launch &launch)
{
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
    if (!retract(store, id, {}))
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
