#pragma once

#include "plan/placement.h"
#include "targets/kubernetes/inventory.h"
#include "targets/kubernetes/manifests.h"

namespace sortie::core {

/// What only the cluster can tell of how a launch must be put.
struct ClusterTerms {
    QString kueueQueue;    ///< Empty where the job does not go through Kueue.
    double partOfCpus = 1; ///< Of the default, as far as the namespace allows it.
    double partOfMemory = 1;
    bool buildsOnPodsDisk = false;
};

/// The launch as a cluster is to run it, on the claim of `settings`. Its secrets have names and no values.
kubernetes::Workload workloadOf(const Launch &launch, const kubernetes::Target &target,
                                const kubernetes::Settings &settings, const kubernetes::Inventory &inventory,
                                const ClusterTerms &terms = {});

/// For Workload::registryLogin; empty if no login is saved for the image's registry.
QByteArray dockerConfigFor(const QString &image);

} // namespace sortie::core
