#pragma once

#include "jobs/context.h"

namespace sortie::targets {

/// Its pipe is "kubectl exec": into the pod of the target's job while that runs, else into a staging pod.
std::unique_ptr<jobs::Target> makeClusterTarget(jobs::Context &context, const TargetId &id);

inline constexpr jobs::Capabilities clusterCapabilities{.queued = true,
                                                        .multiNode = true,
                                                        .replicates = true,
                                                        .startsPod = true,
                                                        .previewFile = "manifests.yaml"};

} // namespace sortie::targets
