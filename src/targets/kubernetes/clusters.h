#pragma once

#include "jobs/context.h"
#include "offers/ownmachine.h"
#include "plan/destination.h"
#include "targets/kubernetes/inventory.h"
#include "targets/kubernetes/settings.h"

/// The user's clusters, apart from any one job.
namespace sortie::core {

struct Cluster {
    kubernetes::Target target; ///< With its namespace.
    /// It may be asked with no click: the user works with it, and it will not open a browser to sign in.
    bool isFamiliar = false;
};

/// Each context in its own namespace, and the other namespaces that were used. No cluster is asked.
Result<QList<Cluster>> findClusters(const store::Store &store, const std::stop_token &stop);
/// Those, and the namespaces in the stored inventories. None without kubectl.
Result<QList<Destination>> clusterDestinations(const store::Store &store, const std::stop_token &stop);

/// Scans the familiar clusters, giving each a few seconds.
Result<void> scanClusters(const store::Store &store, const std::stop_token &stop);
/// One node for each kind of GPU node, as last scanned.
QList<offers::OwnMachine> clusterMachines(const QList<kubernetes::Inventory> &clusters,
                                          const QList<kubernetes::Settings> &namespaces);
/// "3 nodes with 8 × A100, 96 CPUs, 1100 GB memory", for each pool.
QList<Message> describePools(const kubernetes::Inventory &inventory);

struct ClusterState {
    struct JobClaim {
        QString job;
        QString name;
        QString size;
    };

    kubernetes::Inventory inventory;
    QString claim;     ///< Empty if there is none.
    QString claimSize; ///< Empty until it has a volume.
    bool isStaging = false;
    QList<JobClaim> jobClaims; ///< Those that hold results which have not been fetched.
};

/// Asks the cluster, and makes nothing there.
Result<ClusterState> inspectCluster(const store::Store &store, const kubernetes::Target &target,
                                    const std::stop_token &stop);

/// Takes over what the user can choose of `chosen`, once it is found sound.
Result<void> saveClusterSettings(jobs::Context &context, const kubernetes::Target &target,
                                 const kubernetes::Settings &chosen, const std::stop_token &stop);

/// What cleanCluster() would remove, and whose results would be lost with it.
store::Read<QString> describeCleaning(const store::Store &store, const kubernetes::Target &target);
/// Removes all that Sortie has in the namespace. Fails with Busy while a job there is unfinished.
Result<void> cleanCluster(jobs::Context &context, const kubernetes::Target &target,
                          const std::stop_token &stop);

} // namespace sortie::core
