#pragma once

#include "plan/placement.h"
#include "targets/kubernetes/inventory.h"
#include "targets/kubernetes/manifests.h"

namespace sortie::core {

/// The launch as a cluster is to run it, on the claim of `settings`. Its secrets have names and no values.
kubernetes::Workload workloadOf(const Launch &launch, const kubernetes::Target &target,
                                const kubernetes::Settings &settings, const kubernetes::Inventory &inventory);

/// For Workload::registryLogin; empty if no login is saved for the image's registry.
QByteArray dockerConfigFor(const QString &image);

} // namespace sortie::core
