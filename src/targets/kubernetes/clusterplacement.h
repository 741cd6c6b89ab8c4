#pragma once

#include "jobs/context.h"
#include "targets/kubernetes/podstate.h"
#include "targets/kubernetes/preflight.h"

#include <future>

namespace sortie::core {

/// A Kubernetes namespace. The job is staged on a volume claim and then submitted, so that it starts with no
/// client there. Where no claim can be shared, its pods come first and are staged like hosts: each on a claim
/// of its own if the cluster makes any, whose volume is then sure to be where the pod is.
class ClusterPlacement : public Placement {
public:
    explicit ClusterPlacement(jobs::Context &context) : m_context(context) {}

    Result<QString> preview(const Launch &launch) override;
    Result<Review> review(const Launch &launch) override;
    Result<void> check(const Launch &launch) override;
    Result<void> acquire(Launch &launch) override;
    Result<void> submit(const Launch &launch) override;
    void abandon(const Launch &launch) override;

private:
    Result<bool> acquireStorage(const Launch &launch);
    Result<void> acquirePods(Launch &launch);
    Result<kubernetes::Presence> awaitPods(const Launch &launch);
    Result<QStringList> tryNotifications(const Launch &launch, const Preflight &preflight);

    jobs::Context &m_context;
    Preflight m_preflight;
    kubernetes::Workload m_workload;
    bool m_madeClaim = false;
    std::future<Result<void>> m_besideUpload; ///< Work that must be done by submit().
};

} // namespace sortie::core
