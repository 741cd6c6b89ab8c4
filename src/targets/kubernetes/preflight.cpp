#include "targets/kubernetes/preflight.h"

#include "base/textutil.h"
#include "offers/wording.h"
#include "support/text.h"
#include "targets/kubernetes/clusters.h"
#include "targets/kubernetes/errors.h"
#include "targets/kubernetes/gpulabels.h"
#include "targets/kubernetes/kueue.h"
#include "targets/kubernetes/podspec.h"

#include <cmath>
#include <future>

namespace sortie::core {

using namespace kubernetes;

namespace {

constexpr int unprivilegedUser = 1000;

/// How many such pods the pool could hold if it were empty.
double roomIn(const NodePool &pool, const PodGroup &group, const spec::Accelerators &wanted)
{
    double pods = group.gpus > 0 && (pool.slice != group.slice || !hasGpuType(pool, wanted)) ? 0 : 1e6;
    for (const auto &[has, needs] : {std::pair<double, double>{pool.gpus, group.gpus},
                                     {pool.cpus, group.cpus},
                                     {pool.memoryGb, group.memoryGb}})
        pods = needs > 0 ? std::min(pods, std::floor(has / needs)) : pods;
    return pods * pool.nodes;
}

Message describeNeed(const PodGroup &group, const spec::Accelerators &wanted)
{
    QList<Message> parts;
    if (group.gpus > 0)
        parts << Message(group.gpus) + " × " + (wanted.names.isEmpty() ? Tr::tr("GPU") : anyOf(wanted.names));
    if (wanted.vramGb > 0)
        parts << Tr::tr("%1 of VRAM").arg(offers::formatGb(wanted.vramGb));
    if (!wanted.computeCapability.isEmpty())
        parts << Tr::tr("compute capability %1").arg(wanted.computeCapability);
    if (group.cpus > 0)
        parts << Tr::tr("%1 CPUs").arg(offers::formatAmount(group.cpus));
    if (group.memoryGb > 0)
        parts << Tr::tr("%1 of memory").arg(offers::formatGb(group.memoryGb));
    return joinMessages(parts, ", ");
}

class Checker {
public:
    Checker(const store::Store &store, const Launch &launch, const Preflight &start)
        : m_store(store), m_launch(launch), m_kubectl(start.target, launch.stop), m_result(start)
    {
    }

    Result<Preflight> run()
    {
        const Settings before = m_result.settings;
        m_result.settings.user = userIn(m_launch.plan.spec.kubernetes.pod).value_or(before.user);
        auto scanning =
            std::async(std::launch::async, [this] { return Inventory::make(m_store, m_kubectl, false); });
        auto finding = std::async(std::launch::async, [&] { return findClaim(m_kubectl, before); });
        SORTIE_TRY(m_launch.plan.spec.kubernetes.queue.isEmpty() ? admitWithNoQueue() : admitInQueue());
        SORTIE_LET(inventory, scanning.get());
        SORTIE_LET(claim, finding.get());
        const QList<PodGroup> judged = workload().groups;
        m_result.inventory = inventory;
        SORTIE_TRY(checkProcessors());
        // The default requests follow from the nodes, and were judged by those that were last seen.
        const auto asksNoMore = [](const PodGroup &now, const PodGroup &earlier) {
            return now.cpus <= earlier.cpus && now.memoryGb <= earlier.memoryGb;
        };
        if (!std::ranges::equal(workload().groups, judged, asksNoMore))
            SORTIE_TRY(checkAdmission());
        SORTIE_TRY(checkRoom());
        SORTIE_LET(storage,
                   planStorage(m_kubectl, before, claim,
                               {inventory.nodeCount() == 1 && !inventory.isInCloud && !before.grows,
                                int(m_launch.nodes.size()), m_launch.plan.spec.resources.storageGb}));
        m_result.storage = storage;
        m_result.terms.buildsOnPodsDisk = !storage.suitsEnvironments;
        if (!storage.existing.isEmpty() && m_result.settings.user != before.user)
            return wrongUser(before);
        SORTIE_TRY(checkService());
        return m_result;
    }

private:
    [[nodiscard]] Workload workload() const { return m_result.workload(m_launch); }

    /// Quotas and security rules judge pods, which a Job's own rehearsal does not make.
    Result<void> rehearse()
    {
        const Workload sample = workload();
        const Objects objects = controllersOf(sample) + companionsOf(sample);
        Objects pods;
        for (const PodGroup &group : sample.isPodGroup() ? QList<PodGroup>() : sample.groups)
            pods.append(samplePod(sample, group));
        const bool checksFields = !sample.additions.isEmpty();
        Result<Objects> admitted = m_kubectl.rehearse(objects + pods, checksFields);
        if (!admitted && contains(admitted.error().detail, "cannot create resource \"pods\""))
            admitted = m_kubectl.rehearse(objects, checksFields);
        m_admitted = admitted.valueOr({}).value(0);
        SORTIE_TRY(admitted);
        return {};
    }

    Result<void> checkAdmission()
    {
        m_result.warnings.clear();
        Result<void> admitted = rehearse();
        while (!admitted) {
            if (demandsNonRoot(admitted.error()) && m_result.settings.user == 0)
                m_result.settings.user = unprivilegedUser;
            else if (!lowerDefault(admitted.error(), "cpu", &spec::Resources::vcpus,
                                   m_result.terms.partOfCpus) &&
                     !lowerDefault(admitted.error(), "memory", &spec::Resources::memoryGb,
                                   m_result.terms.partOfMemory))
                break;
            admitted = rehearse();
        }
        if (admitted || admitted.error().code != ErrorCode::OverQuota)
            return admitted;
        const QString said = toQt(admitted.error().detail);
        // No controller would try again to make the pods of a group.
        if (exceedsWholeQuota(said) || !said.contains("pods \"") || workload().isPodGroup())
            return admitted;
        m_result.warnings.append(
            Tr::tr("The job will wait for room in the quota %1.").arg(describeQuota(said)));
        return {};
    }

    /// Halves `part` if that may help, since an amount that Sortie chose must not be what stops a job.
    bool lowerDefault(const Error &refusal, const QString &resource, double spec::Resources::*amount,
                      double &part) const
    {
        constexpr double leastPart = 1.0 / 32;
        const bool isDefault = !setsResource(m_launch.plan.spec.kubernetes.pod, resource) &&
                               std::ranges::any_of(m_launch.nodes, [&](const Node &node) {
                                   return node.resources.*amount <= 0;
                               });
        const bool mayHelp = isDefault && part > leastPart && asksTooMuch(refusal, resource);
        part /= mayHelp ? 2 : 1;
        return mayHelp;
    }

    Result<void> admitInKueue(const QString &queue)
    {
        m_result.terms.kueueQueue = queue;
        SORTIE_TRY(checkAdmission());
        if (!workload().isPodGroup() || isHeldBack(m_admitted))
            return {};
        return makeError(
            ErrorCode::Unsupported,
            Tr::tr("A job with several roles is a group of pods, which the Kueue of %1 does not manage. "
                   "Ask the cluster's administrator to enable its \"pod\" integration, or use "
                   "distributed.nodes.")
                .arg(m_result.target.context));
    }

    /// Which system has the queue is asked while the job is judged for the likelier one.
    Result<void> admitInQueue()
    {
        const QString &queue = m_launch.plan.spec.kubernetes.queue;
        auto listing = std::async(std::launch::async, [this] { return LocalQueues::find(m_kubectl); });
        const auto admit = [&](bool usesKueue) {
            m_result.terms.kueueQueue.clear();
            return usesKueue ? admitInKueue(queue) : checkAdmission();
        };
        const bool guess = !m_result.settings.queue.isEmpty();
        Result<void> admitted = admit(guess);
        SORTIE_LET(queues, listing.get());
        const bool isKueues = queues.names.contains(queue) || (queues.areHidden && guess);
        if (isKueues != guess)
            admitted = admit(isKueues);
        const bool isVolcanos =
            !workload().isService() && (admitted || admitted.error().code != ErrorCode::Unsupported);
        if (isKueues || isVolcanos || !queues.hasKueue)
            return admitted;
        return queues.areHidden ? admit(true) : queues.lacks(queue, m_result.target);
    }

    /// A site may refuse such a job, leave it suspended for ever, or put it in the namespace's default queue.
    Result<void> admitWithNoQueue()
    {
        Result<void> admitted = checkAdmission();
        if (const QString given = queueOf(m_admitted); !given.isEmpty()) {
            m_result.terms.kueueQueue = given;
            return workload().isPodGroup() ? admitInKueue(given) : admitted;
        }
        if (admitted ? !isHeldBack(m_admitted) : !demandsQueue(admitted.error()))
            return admitted;
        SORTIE_LET(queues, LocalQueues::find(m_kubectl));
        if (!queues.hasKueue)
            return admitted;
        return queues.usual().isEmpty() ? queues.needsChoice(m_result.target) : admitInKueue(queues.usual());
    }

    [[nodiscard]] Result<void> checkProcessors() const
    {
        const QJsonObject &additions = m_launch.plan.spec.kubernetes.pod;
        const QString chosen = additions["nodeSelector"][processorLabel].toString();
        const Inventory &inventory = m_result.inventory;
        const QStringList served = servedProcessors();
        const bool lacksNodes = inventory.pools.isEmpty() && !inventory.processors.isEmpty();
        if (chosen.isEmpty() ? !lacksNodes : served.contains(chosen))
            return {};
        return makeError(
            ErrorCode::Unsupported,
            Tr::tr("Sortie has no agent for nodes with the processor %1. Choose other nodes: it has "
                   "agents for %2.")
                .arg(chosen.isEmpty() ? inventory.processors.join(", ") : chosen, served.join(", ")));
    }

    Result<void> checkRoom()
    {
        const Inventory &inventory = m_result.inventory;
        const Workload sample = workload();
        if (inventory.pools.isEmpty() &&
            m_launch.nodes.front().resources.accelerators.mode == spec::Accelerators::Mode::Auto)
            m_result.warnings.append(
                Tr::tr("Sortie cannot see the cluster's nodes, so the job runs on the CPU. "
                       "If they have GPUs, give it a GPU count."));
        for (PodGroup group : inventory.pools.isEmpty() ? QList<PodGroup>() : sample.groups) {
            const spec::Resources &asked = m_launch.nodes[std::size_t(group.firstRank)].resources;
            const spec::Accelerators &wanted = asked.accelerators;
            // The defaults are made to fit, and are nothing that the user could ask less of.
            group.cpus = asked.vcpus;
            group.memoryGb = asked.memoryGb;
            const int count = sample.isService() ? sample.service.replicas : group.count;
            double room = 0;
            for (const NodePool &pool : inventory.pools)
                room += roomIn(pool, group, wanted);
            if (room < count)
                SORTIE_TRY(lackOfRoom(count, describeNeed(group, wanted)));
            else if (!wanted.names.isEmpty() && group.gpuLabels.isEmpty())
                m_result.warnings.append(
                    Tr::tr(
                        "The cluster's nodes do not tell their GPUs' type, so the job may get another than %1.")
                        .arg(anyOf(wanted.names)));
        }
        return {};
    }

    Result<void> lackOfRoom(int count, const Message &need)
    {
        const Message fact =
            (count == 1 ? Tr::tr("No node of %1 can hold the job, which needs %2.")
                              .arg(m_result.target.context, need)
                        : Tr::tr("The nodes of %1 cannot hold %2 pods that each need %3.")
                              .arg(m_result.target.context, QString::number(count), need)) +
            ' ' + Tr::tr("It has %1.").arg(joinMessages(describePools(m_result.inventory).mid(0, 4), "; "));
        if (!m_result.inventory.isInCloud && !m_result.settings.grows)
            return makeError(
                ErrorCode::BadInput,
                fact + ' ' +
                    Tr::tr(
                        "Ask for less under resources. If the cluster adds nodes on demand, say so in its settings."));
        m_result.warnings.append(fact + ' ' + Tr::tr("The job will wait until the cluster adds one."));
        return {};
    }

    [[nodiscard]] Error wrongUser(const Settings &before) const
    {
        return makeError(
            ErrorCode::BadInput,
            Tr::tr(
                "The job must run as user %1, but Sortie's files on the claim %2 are those of user %3. Remove "
                "Sortie's storage in %4 first, or run the job as that user.")
                .arg(QString::number(m_result.settings.user), before.claimName(),
                     QString::number(before.user), m_result.target.text()));
    }

    [[nodiscard]] Result<void> checkService() const
    {
        const Workload sample = workload();
        if (!sample.isService())
            return {};
        if (!m_result.storage.mayBeShared())
            return serviceNeedsStorage(m_result.target);
        const QString reference = referenceTo(deploymentService(sample));
        SORTIE_LET(found, m_kubectl.get({reference}));
        if (found.isEmpty() || found.first().value("metadata")["labels"][deploymentLabel].isString())
            return {};
        return makeError(
            ErrorCode::BadInput,
            Tr::tr(
                "The namespace %1 has a Service named %2 that is not Sortie's. Give the deployment another name.")
                .arg(m_result.target.space, reference.section('/', 1)));
    }

    const store::Store &m_store;
    const Launch &m_launch;
    Kubectl m_kubectl;
    Preflight m_result;
    QJsonObject m_admitted; ///< The first controller, as the last rehearsal returned it.
};

} // namespace

Result<Preflight> runPreflight(const store::Store &store, const Launch &launch)
{
    SORTIE_LET(target, resolve(launch.target, launch.stop));
    SORTIE_LET(settings, Settings::load(store, target));
    SORTIE_LET(inventory, Inventory::stored(store, target));
    return Checker(store, launch, {target, settings, inventory}).run();
}

Error serviceNeedsStorage(const Target &target)
{
    return makeError(
        ErrorCode::Unsupported,
        Tr::tr("A deployment's pods read the model from a shared volume, and %1 gives Sortie none. Name "
               "a storage class or a claim in the cluster's settings.")
            .arg(target.text()));
}

} // namespace sortie::core
