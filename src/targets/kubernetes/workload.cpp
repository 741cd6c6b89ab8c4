#include "targets/kubernetes/workload.h"

#include "accounts/logins.h"
#include "support/text.h"
#include "targets/kubernetes/gpulabels.h"

#include <QJsonDocument>

#include <cmath>

namespace sortie::core {

using namespace kubernetes;

namespace {

/// Nodes that could give such a pod its GPUs: whole ones rather than slices. Null where none are known.
const NodePool *gpuPoolFor(const spec::Resources &wanted, const Inventory &inventory)
{
    const NodePool *found = nullptr;
    for (const NodePool &pool : inventory.pools) {
        if ((!found || pool.slice.isEmpty()) && pool.gpus >= std::max(1, wanted.accelerators.count) &&
            pool.cpus >= wanted.vcpus && pool.memoryGb >= wanted.memoryGb &&
            hasGpuType(pool, wanted.accelerators))
            found = &pool;
    }
    return found;
}

QList<PodGroup> groupsOf(const std::vector<Node> &nodes, const Inventory &inventory)
{
    QList<PodGroup> groups;
    for (const Node &node : nodes) {
        const QString role = toQt(node.request.node.role);
        if (!groups.isEmpty() && groups.last().role == role) {
            ++groups.last().count;
            continue;
        }
        const spec::Accelerators &gpus = node.resources.accelerators;
        const NodePool *pool = gpuPoolFor(node.resources, inventory);
        const bool takesGpus = gpus.wanted() || (pool && gpus.mode == spec::Accelerators::Mode::Auto);
        groups.append({role, node.request.node.rank, 1, node.resources.vcpus, node.resources.memoryGb,
                       takesGpus ? std::max(1, gpus.count) : 0, gpuLabelsFor(gpus, inventory),
                       pool ? pool->slice : QString()});
    }
    return groups;
}

struct Amounts {
    double cpus = 0;
    double memoryGb = 0;
};

/// For a pod whose spec does not say. With no request, it would be the first to be starved and evicted.
Amounts defaultsFor(const Workload &workload, const PodGroup &group, const spec::Accelerators &wanted,
                    const Inventory &inventory)
{
    constexpr double usable =
        0.65; // The rest of a node is left to the cluster's own pods, and to small ones.
    const double gpus = std::max(1, group.gpus);
    const int pods = workload.isService() ? 2 * workload.service.replicas : workload.podCount();
    std::optional<Amounts> share;
    for (const NodePool &pool : inventory.pools) {
        if (pool.cpus < group.cpus || pool.memoryGb < group.memoryGb)
            continue;
        if (group.gpus > 0 &&
            (pool.gpus < group.gpus || pool.slice != group.slice || !hasGpuType(pool, wanted)))
            continue;
        const double part = group.gpus > 0
                                ? usable * gpus / pool.gpus
                                : std::min(workload.isService() ? 0.125 : 0.25, usable * pool.nodes / pods);
        const Amounts here{part * pool.cpus, part * pool.memoryGb};
        // It must fit any node that has its GPUs. With no GPU, one kind of node that it fits will do.
        if (share && group.gpus > 0)
            share = Amounts{std::min(share->cpus, here.cpus), std::min(share->memoryGb, here.memoryGb)};
        else if (!share || here.cpus > share->cpus)
            share = here;
    }
    if (!share) // The smallest nodes with a GPU that clouds add have room for the larger of these.
        return inventory.pools.isEmpty() ? Amounts{gpus, 7 * gpus} : Amounts{3 * gpus, 12 * gpus};
    // Quotas are round numbers, and must hold the staging pod too.
    const Amounts most = group.gpus > 0 ? Amounts{7 * gpus, 30 * gpus} : Amounts{3.5, 14};
    return {std::min(share->cpus, most.cpus), std::min(share->memoryGb, most.memoryGb)};
}

double rounded(double amount)
{
    return amount >= 4 ? std::floor(amount) : std::max(1.0, std::floor(amount * 8)) / 8;
}

void addDefaults(Workload &workload, const Launch &launch, const Inventory &inventory,
                 const ClusterTerms &terms)
{
    for (PodGroup &group : workload.groups) {
        const spec::Accelerators &wanted = launch.nodes[std::size_t(group.firstRank)].resources.accelerators;
        const Amounts usual = defaultsFor(workload, group, wanted, inventory);
        if (group.cpus <= 0 && !setsResource(workload.additions, "cpu"))
            group.cpus = rounded(usual.cpus * terms.partOfCpus);
        if (group.memoryGb <= 0 && !setsResource(workload.additions, "memory"))
            group.memoryGb = rounded(usual.memoryGb * terms.partOfMemory);
    }
}

/// For the processors that the job may meet. Nodes that a cluster has yet to add are mostly amd64.
QMap<QString, QString> agentsFor(const Settings &settings, const Inventory &inventory,
                                 const QJsonObject &additions)
{
    if (const QString chosen = additions["nodeSelector"][processorLabel].toString(); !chosen.isEmpty())
        return {{chosen, agentPathFor(chosen)}};
    const bool grows = inventory.isInCloud || settings.grows;
    QMap<QString, QString> agents;
    for (const QString &processor : servedProcessors()) {
        if (inventory.pools.isEmpty() || inventory.processors.contains(processor) ||
            (grows && processor == "amd64"))
            agents.insert(processor, agentPathFor(processor));
    }
    return agents;
}

/// The agent exports them again. In the manifest they serve whoever reads it, or enters the pod with kubectl.
std::map<std::string, std::string> sharedVariables(const std::vector<Node> &nodes)
{
    std::map<std::string, std::string> variables = nodes.front().request.variables;
    std::erase_if(variables, [](const auto &variable) { return variable.first.starts_with("SORTIE_"); });
    return variables;
}

} // namespace

Workload workloadOf(const Launch &launch, const Target &target, const Settings &settings,
                    const Inventory &inventory, const ClusterTerms &terms)
{
    const protocol::JobRequest &request = launch.nodes.front().request;
    const spec::JobSpec &spec = launch.plan.spec;
    Workload workload{.id = toQt(request.id),
                      .name = toQt(request.name),
                      .space = target.space,
                      .image = launch.plan.request.image.empty() ? settings.image
                                                                 : toQt(launch.plan.request.image),
                      .agents = agentsFor(settings, inventory, spec.kubernetes.pod),
                      .claim = settings.usesStorage ? settings.claimName() : QString(),
                      .buildsOnPodsDisk = terms.buildsOnPodsDisk,
                      .user = settings.user,
                      .groups = groupsOf(launch.nodes, inventory),
                      .variables = sharedVariables(launch.nodes),
                      .additions = spec.kubernetes.pod,
                      .queue = terms.kueueQueue.isEmpty() ? spec.kubernetes.queue : terms.kueueQueue,
                      .usesKueue = !terms.kueueQueue.isEmpty(),
                      .service = request.service};
    addDefaults(workload, launch, inventory, terms);
    for (const std::string &name : request.secretNames)
        workload.secrets.emplace(name, "");
    const QString registry = ImageName::parse(workload.image).valueOr({}).registry;
    if (std::ranges::count(listLogins(LoginKind::Registry), registry, &Login::server) > 0)
        workload.registryLogin = R"({"auths": {}})";
    return workload;
}

QByteArray dockerConfigFor(const QString &image)
{
    const std::optional<Login> login = registryLogin(image);
    if (!login)
        return {};
    const QString server = login->server == "docker.io" ? "https://index.docker.io/v1/" : login->server;
    const QJsonObject account{{"username", login->user}, {"password", login->password}};
    return QJsonDocument(QJsonObject{{"auths", QJsonObject{{server, account}}}})
        .toJson(QJsonDocument::Compact);
}

} // namespace sortie::core
