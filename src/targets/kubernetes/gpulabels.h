#pragma once

#include "offers/ownmachine.h"
#include "targets/kubernetes/inventory.h"

namespace sortie::core {

/// One of the pool's nodes.
offers::OwnMachine asMachine(const QString &target, const kubernetes::NodePool &pool);

/// Whether the pool's GPUs are of a type that will do. Those of an unknown type might be.
bool hasGpuType(const kubernetes::NodePool &pool, const spec::Accelerators &wanted);

/// For PodGroup::gpuLabels: the values that clusters are known to use, and those that this one does. Empty if
/// any GPU will do, or if its nodes do not tell.
QMap<QString, QStringList> gpuLabelsFor(const spec::Accelerators &wanted,
                                        const kubernetes::Inventory &inventory);

} // namespace sortie::core
