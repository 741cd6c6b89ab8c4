#pragma once

#include "targets/kubernetes/inventory.h"
#include "targets/kubernetes/settings.h"
#include "targets/slurm/inventory.h"
#include "targets/ssh/groups.h"

#include <QHash>

namespace sortie::core {

/// The user's own machines and clusters, as the store had them at one time.
struct KnownMachines {
    QList<store::Host> hosts;
    QHash<QString, protocol::MachineFacts> facts; ///< By target.
    QList<jobs::Group> groups;
    QList<slurm::LoginNode> loginNodes;
    QList<kubernetes::Inventory> clusters;
    QList<kubernetes::Settings> namespaces;
    store::Damage damage; ///< What is missing from these.

    static store::Read<KnownMachines> read(const store::Store &store);

    [[nodiscard]] std::optional<protocol::MachineFacts> factsOf(const QString &target) const;
    [[nodiscard]] kubernetes::Inventory clusterOf(const kubernetes::Target &target) const;
    /// Absent for a namespace that was never used.
    [[nodiscard]] std::optional<kubernetes::Settings> settingsOf(const kubernetes::Target &target) const;
};

} // namespace sortie::core
