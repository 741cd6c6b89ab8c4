#pragma once

#include "targets/kubernetes/storage.h"
#include "targets/kubernetes/workload.h"

namespace sortie::core {

/// What a cluster says to a launch before anything is made there.
struct Preflight {
    kubernetes::Target target; ///< With its namespace.
    kubernetes::Settings settings;
    kubernetes::Inventory inventory;
    kubernetes::StoragePlan storage;
    ClusterTerms terms;
    QStringList warnings;

    [[nodiscard]] kubernetes::Workload workload(const Launch &launch) const
    {
        return workloadOf(launch, target, settings, inventory, terms);
    }
};

/// Fails for whatever could never run: a refused sign-in, a missing right, a request that no node or quota
/// fits.
Result<Preflight> runPreflight(const store::Store &store, const Launch &launch);

Error serviceNeedsStorage(const kubernetes::Target &target);

} // namespace sortie::core
