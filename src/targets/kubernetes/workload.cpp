#include "targets/kubernetes/workload.h"

#include "accounts/logins.h"
#include "platform/files.h"
#include "support/paths.h"
#include "support/text.h"
#include "targets/kubernetes/gpulabels.h"

#include <QJsonDocument>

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

/// The agent exports them again. In the manifest they serve whoever reads it, or enters the pod with kubectl.
std::map<std::string, std::string> sharedVariables(const std::vector<Node> &nodes)
{
    std::map<std::string, std::string> variables = nodes.front().request.variables;
    std::erase_if(variables, [](const auto &variable) { return variable.first.starts_with("SORTIE_"); });
    return variables;
}

} // namespace

Workload workloadOf(const Launch &launch, const Target &target, const Settings &settings,
                    const Inventory &inventory)
{
    const protocol::JobRequest &request = launch.nodes.front().request;
    const spec::JobSpec &spec = launch.plan.spec;
    const Digest agent = digestOfFile(paths::program("sortie-agent").toStdString()).valueOr({});
    Workload workload{.id = toQt(request.id),
                      .name = toQt(request.name),
                      .space = target.space,
                      .image = launch.plan.request.image.empty() ? settings.image
                                                                 : toQt(launch.plan.request.image),
                      .agent = agentHome + "/agents/" + toQt(agent.hex()),
                      .claim = settings.usesStorage ? settings.claimName() : QString(),
                      .user = settings.user,
                      .groups = groupsOf(launch.nodes, inventory),
                      .variables = sharedVariables(launch.nodes),
                      .additions = spec.kubernetes.pod,
                      .queue = spec.kubernetes.queue,
                      .service = request.service};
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
