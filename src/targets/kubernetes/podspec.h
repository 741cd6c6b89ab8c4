#pragma once

#include "targets/kubernetes/manifests.h"

namespace sortie::kubernetes {

/// `index` is the variable in which the controller gives each pod its number in the group.
QJsonObject jobPodSpec(const Workload &workload, const PodGroup &group, const QString &index);
QJsonObject stagingPodSpec(const Settings &settings);

/// The user that kubernetes.pod asks for.
std::optional<int> userIn(const QJsonObject &additions);

} // namespace sortie::kubernetes
