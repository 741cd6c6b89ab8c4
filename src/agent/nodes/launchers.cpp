#include "agent/nodes/launchers.h"

#include "agent/machine/facts.h"
#include "agent/machine/network.h"
#include "base/textutil.h"
#include "protocol/ranks.h"

#include <algorithm>
#include <cstdio>

namespace sortie::agent {

using namespace protocol;

namespace {

int processCount(const JobRequest &request, int gpus)
{
    const std::string wanted = valueOf(request.variables, "SORTIE_PROCESSES_PER_NODE", "gpu");
    if (const int cpus = allowedCpuCount(); cpus > 0 && (wanted == "cpu" || (wanted == "auto" && gpus == 0)))
        return cpus;
    return int(std::clamp(leadingNumber(wanted).value_or(gpus), 1.0, 1e4));
}

std::string capitals(std::string name)
{
    for (char &c : name)
        c = std::isalnum(static_cast<unsigned char>(c)) != 0 ? char(std::toupper(c)) : '_';
    return name;
}

/// The c10d rendezvous gives out ranks in the order of the nodes' addresses as text. Where that would not put
/// the leader first, its address is spelt as "0xa.0.0.7", which is the same to a resolver and sorts before
/// any other. The process of rank 0, which writes the checkpoints and the curves, is then on the leader.
std::string sortingFirst(const std::vector<NodeFacts> &nodes)
{
    const std::string &leader = nodes.front().address;
    if (std::all_of(nodes.begin() + 1, nodes.end(),
                    [&](const NodeFacts &node) { return leader < node.address; }))
        return leader;
    std::array<char, 8> part{};
    std::snprintf(part.data(), part.size(), "0x%x",
                  unsigned(leadingNumber(leader.substr(0, leader.find('.'))).value_or(0)) & 0xffU);
    return part.data() + leader.substr(leader.find('.'));
}

void addRoles(Variables &variables, const std::vector<NodeFacts> &nodes, int rank)
{
    const auto append = [&](const std::string &name, const std::string &address) {
        variables[name] += (variables[name].empty() ? "" : ",") + address;
    };
    for (const NodeFacts &node : nodes) {
        append("SORTIE_NODE_ADDRESSES", node.address);
        if (!node.role.empty())
            append("SORTIE_ADDRESSES_" + capitals(node.role), node.address);
    }
    variables["SORTIE_ROLE_RANK"] = std::to_string(
        std::ranges::count(nodes.begin(), nodes.begin() + rank, nodes[rank].role, &NodeFacts::role));
}

void addTorch(Variables &variables, const JobRequest &request, const Meeting &meeting)
{
    const int rank = request.node.rank;
    const std::string workers = std::to_string(
        std::ranges::count_if(meeting.nodes, [](const NodeFacts &node) { return !isServerRole(node.role); }));
    const std::string backend = valueOf(request.variables, "SORTIE_RENDEZVOUS", "c10d");
    const std::string endpoint = valueOf(request.variables, "SORTIE_RENDEZVOUS_ENDPOINT");
    const std::string port = std::to_string(meeting.port);
    variables["MASTER_ADDR"] = variables["PET_MASTER_ADDR"] = meeting.leaderAddress;
    variables["MASTER_PORT"] = variables["PET_MASTER_PORT"] = port;
    variables["NODE_RANK"] = variables["RANK"] = variables["PET_NODE_RANK"] = std::to_string(rank);
    variables["WORLD_SIZE"] = variables["PET_NNODES"] = workers;
    variables["PET_RDZV_BACKEND"] = backend;
    variables["PET_RDZV_ID"] = request.node.lead;
    variables["PET_RDZV_ENDPOINT"] = endpoint.empty() ? meeting.leaderAddress + ":" + port : endpoint;
    // Left to itself, torchrun goes by the host's name, which often stands for loopback or for nothing.
    variables["PET_LOCAL_ADDR"] =
        backend == "c10d" && rank == 0 ? sortingFirst(meeting.nodes) : meeting.nodes[rank].address;
    if (backend == "c10d" && endpoint.empty())
        variables["PET_RDZV_CONF"] = rank == 0 ? "is_host=1" : "is_host=0";
}

} // namespace

Variables ownVariables(const JobRequest &request, int gpus)
{
    const std::string processes = std::to_string(processCount(request, gpus));
    Variables variables{{"SORTIE_NODE_RANK", std::to_string(request.node.rank)},
                        {"SORTIE_NUM_NODES", std::to_string(request.node.count)},
                        {"SORTIE_ROLE", request.node.role},
                        {"SORTIE_PROCESSES_PER_NODE", processes},
                        {"PET_NPROC_PER_NODE", processes}};
    // A port of its own, so that two jobs on one machine do not meet at torchrun's default.
    if (const Result<Fd> socket = listenOn(0, Reach::Network)) {
        const std::string port = std::to_string(portOf(*socket));
        variables["PET_MASTER_PORT"] = variables["SORTIE_LEAD_PORT"] = port;
        variables["SORTIE_LEAD_ADDRESS"] = "127.0.0.1";
        variables["SORTIE_DIST_URL"] = "tcp://127.0.0.1:" + port;
    }
    return variables;
}

Variables meetingVariables(const JobRequest &request, const Meeting &meeting)
{
    const std::string &address = meeting.nodes[request.node.rank].address;
    const std::string port = std::to_string(meeting.port);
    Variables variables{{"SORTIE_NODE_ADDRESS", address},
                        {"SORTIE_LEAD_ADDRESS", meeting.leaderAddress},
                        {"SORTIE_LEAD_PORT", port},
                        {"SORTIE_DIST_URL", "tcp://" + meeting.leaderAddress + ":" + port}};
    if (const std::string interface = interfaceWith(address); !interface.empty()) {
        variables["SORTIE_INTERFACE"] = variables["GLOO_SOCKET_IFNAME"] = variables["TP_SOCKET_IFNAME"] =
            interface;
        variables["NCCL_SOCKET_IFNAME"] = "=" + interface; // Without the sign, eth1 would match eth10.
    }
    addRoles(variables, meeting.nodes, request.node.rank);
    if (!isServerRole(request.node.role))
        addTorch(variables, request, meeting);
    return variables;
}

} // namespace sortie::agent
