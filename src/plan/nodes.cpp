#include "plan/gpus.h"
#include "plan/placement.h"
#include "protocol/ranks.h"
#include "spec/script.h"

namespace sortie::core {

using namespace protocol;

namespace {

/// Servers come last, so that the leader is a node whose work has an end.
QList<spec::Role> rolesOf(const spec::Distributed &distributed)
{
    QList<spec::Role> roles = distributed.roles;
    if (roles.isEmpty())
        roles.append(spec::Role{.count = distributed.nodes});
    std::ranges::stable_partition(
        roles, [](const spec::Role &role) { return !isServerRole(role.name.toStdString()); });
    return roles;
}

/// A role that describes its machines does so in full. Where to rent them is said once, for all.
spec::Resources resourcesOf(const spec::Role &role, spec::Resources resources)
{
    if (describesMachine(role.resources)) {
        resources.accelerators = role.resources.accelerators;
        resources.vcpus = role.resources.vcpus;
        resources.memoryGb = role.resources.memoryGb;
        resources.storageGb = role.resources.storageGb;
        resources.instanceTypes = role.resources.instanceTypes;
    }
    return resources;
}

void setRunStep(std::vector<StepRequest> &steps, const QStringList &script)
{
    std::erase_if(steps, [](const StepRequest &step) { return step.name == "run"; });
    const auto after = std::ranges::find_if(
        steps, [](const StepRequest &step) { return step.name == "test" || step.name == "teardown"; });
    StepRequest &run = *steps.insert(after, {"run"});
    for (const QString &line : spec::renderScript(script))
        run.lines.push_back(line.toStdString());
}

Node nodeOf(const Plan &plan, const spec::Role &role, const QString &target)
{
    Node node{{.name = target}, plan.request, resourcesOf(role, plan.spec.resources)};
    JobRequest &request = node.request;
    request.node = {.role = role.name.toStdString()};
    if (!role.name.isEmpty()) // The request of a job that is run again is that of its first role.
        setRunStep(request.steps, role.script.isEmpty() ? plan.spec.run.script : role.script);
    if (!role.name.isEmpty() || describesMachine(node.resources))
        askForGpus(request, node.resources.accelerators);
    const spec::Distributed &distributed = plan.spec.distributed;
    if (distributed.processesPerNode != spec::Distributed().processesPerNode)
        request.variables["SORTIE_PROCESSES_PER_NODE"] = distributed.processesPerNode.toStdString();
    return node;
}

void enlist(JobRequest &request, const spec::Distributed &distributed, const std::string &leader, int rank,
            int count)
{
    request.node = {leader, rank, count, request.node.role};
    request.variables["SORTIE_NODE_RANK"] = std::to_string(rank);
    request.variables["SORTIE_NUM_NODES"] = std::to_string(count);
    request.variables["SORTIE_ROLE"] = request.node.role;
    request.variables["SORTIE_RENDEZVOUS"] = distributed.rendezvous.toStdString();
    request.variables["SORTIE_RENDEZVOUS_ENDPOINT"] = distributed.endpoint.toStdString();
    if (rank == 0)
        return;
    // The leader tests the result, and speaks for all.
    std::erase_if(request.steps, [](const StepRequest &step) { return step.name == "test"; });
    request.notices = {};
}

} // namespace

std::vector<Node> nodesOf(const Plan &plan, const QString &id, const QString &target)
{
    std::vector<Node> nodes;
    for (const spec::Role &role : rolesOf(plan.spec.distributed))
        nodes.insert(nodes.end(), role.count, nodeOf(plan, role, target));
    const int count = int(nodes.size());
    for (int rank = 0; rank < count; ++rank) {
        JobRequest &request = nodes[rank].request;
        request.id = idOfRank(id.toStdString(), rank);
        if (count > 1)
            enlist(request, plan.spec.distributed, id.toStdString(), rank, count);
    }
    return nodes;
}

} // namespace sortie::core
