#include "targets/kubernetes/inventory.h"

#include "targets/kubernetes/errors.h"
#include "targets/kubernetes/podspec.h"
#include "targets/kubernetes/processors.h"

#include <QRegularExpression>

#include <cmath>

namespace sortie::kubernetes {

namespace {

/// By node.
QMap<QString, int> gpusInUse(const Kubectl &kubectl)
{
    const QByteArray lines =
        kubectl
            .run(
                {"get", "pods", "--all-namespaces",
                 "--field-selector=status.phase!=Succeeded,status.phase!=Failed",
                 R"(--output=jsonpath={range .items[*]}{.spec.nodeName} {.spec.containers[*].resources.limits.nvidia\.com/gpu}{"\n"}{end})"})
            .valueOr({});
    QMap<QString, int> used;
    for (const QString &line : QString::fromUtf8(lines).split('\n')) {
        const QStringList words = line.split(' ');
        for (const QString &count : words.mid(1))
            used[words.first()] += count.toInt();
    }
    return used;
}

QStringList namespacesIn(const Kubectl &kubectl)
{
    static const QRegularExpression ofCluster("^(kube|openshift|gke|gmp)-|-(system|operator)$");
    const QByteArray list =
        kubectl.run({"get", "namespaces", "--output=jsonpath={.items[*].metadata.name}"}).valueOr({});
    QStringList names = QString::fromUtf8(list).split(' ', Qt::SkipEmptyParts);
    names.removeIf([](const QString &name) { return name.contains(ofCluster); });
    return names;
}

NodePool poolOf(const QJsonObject &node, int usedGpus)
{
    const QJsonValue labels = node["metadata"]["labels"];
    const auto amount = [&](const QString &name) {
        return amountOf(node["status"]["allocatable"][name].toString());
    };
    NodePool pool{.gpus = int(amount(gpuResource)),
                  .vramGb = labels["nvidia.com/gpu.memory"].toString().toDouble() / 1024,
                  .cpus = amount("cpu"),
                  .memoryGb = amount("memory") / double(gibibyte)};
    // Of a node that has only slices, the largest kind counts.
    static const QRegularExpression slice(R"(^nvidia\.com/mig-.*g\.(\d+)gb)");
    for (const QString &name :
         pool.gpus == 0 ? node["status"]["allocatable"].toObject().keys() : QStringList()) {
        const double vramGb = slice.match(name).captured(1).toDouble();
        if (vramGb > (pool.slice.isEmpty() ? 0 : pool.vramGb) && amount(name) > 0) {
            pool.slice = name;
            pool.gpus = int(amount(name));
            pool.vramGb = vramGb;
        }
    }
    pool.freeGpus = std::max(0, pool.gpus - usedGpus);
    for (const QString &label : gpuTypeLabels) {
        if (pool.gpuLabel.isEmpty() && labels[label].isString()) {
            pool.gpuLabel = label;
            pool.gpuType = labels[label].toString();
        }
    }
    return pool;
}

void add(QList<NodePool> &pools, const NodePool &node)
{
    const auto alike = std::ranges::find_if(pools, [&](const NodePool &pool) {
        return pool.gpuType == node.gpuType && pool.gpus == node.gpus && pool.slice == node.slice;
    });
    if (alike == pools.end())
        return pools.append(node);
    ++alike->nodes;
    alike->cpus = std::max(alike->cpus, node.cpus);
    alike->memoryGb = std::max(alike->memoryGb, node.memoryGb);
    alike->freeGpus = std::max(alike->freeGpus, node.freeGpus);
}

} // namespace

QJsonObject Inventory::toJson() const
{
    QJsonArray list;
    for (const NodePool &pool : pools)
        list.append(QJsonObject{{"gpuLabel", pool.gpuLabel},
                                {"gpuType", pool.gpuType},
                                {"gpus", pool.gpus},
                                {"vramGb", pool.vramGb},
                                {"cpus", pool.cpus},
                                {"memoryGb", pool.memoryGb},
                                {"nodes", pool.nodes},
                                {"freeGpus", pool.freeGpus},
                                {"slice", pool.slice}});
    return {{"context", context},
            {"at", at},
            {"seesNodes", seesNodes},
            {"isInCloud", isInCloud},
            {"pools", list},
            {"namespaces", QJsonArray::fromStringList(namespaces)},
            {"processors", QJsonArray::fromStringList(processors)}};
}

int Inventory::nodeCount() const
{
    int count = 0;
    for (const NodePool &pool : pools)
        count += pool.nodes;
    return count;
}

Inventory Inventory::fromJson(const QJsonObject &json)
{
    Inventory inventory{json["at"].toDouble(), json["seesNodes"].toBool(), json["isInCloud"].toBool()};
    inventory.context = json["context"].toString();
    inventory.namespaces = json["namespaces"].toVariant().toStringList();
    inventory.processors = json["processors"].toVariant().toStringList();
    for (const QJsonValue pool : json["pools"].toArray())
        inventory.pools.append({pool["gpuLabel"].toString(), pool["gpuType"].toString(), pool["gpus"].toInt(),
                                pool["vramGb"].toDouble(), pool["cpus"].toDouble(),
                                pool["memoryGb"].toDouble(), pool["nodes"].toInt(), pool["freeGpus"].toInt(),
                                pool["slice"].toString()});
    return inventory;
}

store::Read<Inventory> Inventory::stored(const store::Store &store, const Target &target)
{
    SORTIE_LET(inventory, Inventories(store).find(target.context));
    return inventory.value_or(Inventory());
}

Result<Inventory> Inventory::make(const store::Store &store, const Kubectl &kubectl, bool isThorough)
{
    static const QRegularExpression cloud("^(aws|gce|azure|digitalocean|linode|oci|ocid1)\\b");
    const Result<Objects> nodes = kubectl.get({"nodes"});
    if (!nodes && !lacksRight(nodes.error()))
        return nodes.error();
    Inventory inventory{unixTime(), bool(nodes)};
    const QMap<QString, int> used = isThorough && nodes ? gpusInUse(kubectl) : QMap<QString, int>();
    const QStringList served = servedProcessors();
    for (const QJsonObject &node : nodes.valueOr({})) {
        const QString processor = node["metadata"]["labels"][processorLabel].toString();
        if (!processor.isEmpty() && !inventory.processors.contains(processor))
            inventory.processors.append(processor);
        if (processor.isEmpty() || served.contains(processor))
            add(inventory.pools, poolOf(node, used.value(node["metadata"]["name"].toString())));
        inventory.isInCloud |= node["spec"]["providerID"].toString().contains(cloud);
    }
    std::ranges::stable_sort(inventory.pools, std::greater(), &NodePool::gpus);
    inventory.context = kubectl.target().context;
    SORTIE_LET(last,
               isThorough ? Inventory{.namespaces = namespacesIn(kubectl)} : stored(store, kubectl.target()));
    inventory.namespaces = last.namespaces;
    SORTIE_TRY(Inventories(store).put(inventory.context, inventory));
    return inventory;
}

} // namespace sortie::kubernetes
