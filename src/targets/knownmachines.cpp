#include "targets/knownmachines.h"

namespace sortie::core {

store::Read<KnownMachines> KnownMachines::read(const store::Store &store)
{
    store::Damage damage;
    SORTIE_LET(added, store.hosts());
    SORTIE_LET(facts, store.allFacts(damage));
    SORTIE_LET(groups, jobs::Groups(store).all(&damage));
    SORTIE_LET(loginNodes, slurm::LoginNodes(store).all(&damage));
    SORTIE_LET(clusters, kubernetes::Inventories(store).all(&damage));
    SORTIE_LET(namespaces, kubernetes::SettingsTable(store).all(&damage));
    return KnownMachines{added, facts, groups, loginNodes, clusters, namespaces, damage};
}

std::optional<protocol::MachineFacts> KnownMachines::factsOf(const QString &target) const
{
    return facts.contains(target) ? std::optional(facts.value(target)) : std::nullopt;
}

kubernetes::Inventory KnownMachines::clusterOf(const kubernetes::Target &target) const
{
    const auto found = std::ranges::find(clusters, target.context, &kubernetes::Inventory::context);
    return found == clusters.end() ? kubernetes::Inventory() : *found;
}

std::optional<kubernetes::Settings> KnownMachines::settingsOf(const kubernetes::Target &target) const
{
    const auto found = std::ranges::find(namespaces, target.cluster().text(),
                                         [](const kubernetes::Settings &one) { return one.target.text(); });
    return found == namespaces.end() ? std::nullopt : std::optional(*found);
}

} // namespace sortie::core
