#include "targets/kubernetes/gpulabels.h"

#include "support/text.h"

#include <QRegularExpression>

namespace sortie::core {

using kubernetes::NodePool;

namespace {

/// For each of gpuTypeLabels. A user with only a namespace's rights cannot read them from the nodes.
const std::array usualValues{
    "Tesla-K80 Tesla-M60 Tesla-P4 Tesla-P40 Tesla-P100-PCIE-16GB Tesla-V100-PCIE-16GB Tesla-V100-PCIE-32GB "
    "Tesla-V100-SXM2-16GB Tesla-V100-SXM2-32GB Tesla-T4 NVIDIA-A100-PCIE-40GB NVIDIA-A100-SXM4-40GB "
    "NVIDIA-A100-80GB-PCIe NVIDIA-A100-SXM4-80GB NVIDIA-A10 NVIDIA-A10G NVIDIA-A30 NVIDIA-A40 NVIDIA-L4 NVIDIA-L40 "
    "NVIDIA-L40S NVIDIA-H100-80GB-HBM3 NVIDIA-H100-PCIe NVIDIA-H100-NVL NVIDIA-H200 NVIDIA-B200 NVIDIA-RTX-A4000 "
    "NVIDIA-RTX-A5000 NVIDIA-RTX-A6000 NVIDIA-RTX-6000-Ada-Generation Quadro-RTX-4000 Quadro-RTX-5000 Quadro-RTX-6000 "
    "NVIDIA-GeForce-GTX-1080-Ti NVIDIA-GeForce-RTX-2080-Ti NVIDIA-GeForce-RTX-3060 NVIDIA-GeForce-RTX-3070 "
    "NVIDIA-GeForce-RTX-3080 NVIDIA-GeForce-RTX-3090 NVIDIA-GeForce-RTX-4060 NVIDIA-GeForce-RTX-4070 "
    "NVIDIA-GeForce-RTX-4080 NVIDIA-GeForce-RTX-4090 NVIDIA-GeForce-RTX-5070 NVIDIA-GeForce-RTX-5080 "
    "NVIDIA-GeForce-RTX-5090",
    "nvidia-tesla-p4 nvidia-tesla-p100 nvidia-tesla-v100 nvidia-tesla-t4 nvidia-l4 nvidia-tesla-a100 "
    "nvidia-a100-80gb nvidia-h100-80gb nvidia-h200-141gb nvidia-b200",
    "k80 m60 v100 t4 a10g a100 l4 l40s h100 h200 b200"};

bool asksForType(const spec::Accelerators &wanted)
{
    return !wanted.names.isEmpty() || wanted.vramGb > 0 || !wanted.computeCapability.isEmpty();
}

QString modelName(const NodePool &pool)
{
    if (pool.gpuType.isEmpty())
        return Tr::tr("GPU");
    const QString words = QString(pool.gpuType).remove("-SHARED").replace('-', ' ');
    const offers::Gpu *known = offers::identifyGpu(words, pool.vramGb);
    return known ? known->name : words;
}

} // namespace

offers::OwnMachine asMachine(const QString &target, const NodePool &pool)
{
    offers::OwnMachine machine{.target = target,
                               .vcpus = pool.cpus,
                               .memoryGb = pool.memoryGb,
                               .queue = "kubernetes",
                               .icon = "kubernetes"};
    for (int index = 0; index < pool.gpus; ++index)
        machine.gpus.append({modelName(pool), pool.vramGb, index >= pool.freeGpus});
    return machine;
}

bool hasGpuType(const NodePool &pool, const spec::Accelerators &wanted)
{
    if (pool.gpuType.isEmpty() || wanted.names.contains(pool.gpuType))
        return true;
    spec::Resources one{.accelerators = wanted};
    one.accelerators.count = 1;
    return offers::shortfalls({.gpus = {{modelName(pool), pool.vramGb}}}, one).isEmpty();
}

QMap<QString, QStringList> gpuLabelsFor(const spec::Accelerators &wanted,
                                        const kubernetes::Inventory &inventory)
{
    QList<NodePool> seen = inventory.pools;
    seen.removeIf([](const NodePool &pool) { return pool.gpus == 0; });
    const auto isLabelled = [](const NodePool &pool) { return !pool.gpuType.isEmpty(); };
    if (!asksForType(wanted) || (!seen.isEmpty() && std::ranges::none_of(seen, isLabelled)))
        return {};
    QMap<QString, QStringList> labels;
    const auto consider = [&](const NodePool &pool) {
        if (isLabelled(pool) && hasGpuType(pool, wanted) &&
            !labels.value(pool.gpuLabel).contains(pool.gpuType))
            labels[pool.gpuLabel].append(pool.gpuType);
    };
    std::ranges::for_each(seen, consider);
    for (std::size_t index = 0; index < usualValues.size(); ++index) {
        for (const QString &value : QString(usualValues.at(index)).split(' ')) {
            if (std::ranges::count(seen, value, &NodePool::gpuType) == 0)
                consider({kubernetes::gpuTypeLabels[qsizetype(index)], value});
        }
    }
    // A name that fits nothing is taken for the label's own value, so that the job never gets another type.
    static const QRegularExpression unfit(R"([^-.\w]+)");
    for (const QString &name : labels.isEmpty() ? wanted.names : QStringList())
        labels[kubernetes::gpuTypeLabels.first()].append(QString(name).replace(unfit, "-"));
    return labels;
}

} // namespace sortie::core
