#pragma once

#include "jobs/context.h"
#include "targets/kubernetes/preflight.h"

namespace sortie::core {

/// A Kubernetes namespace. The job is staged on a volume claim and then submitted, so that it starts with no
/// client there. Where there is no claim to be had, its pods come first and are staged like hosts.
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

    jobs::Context &m_context;
    Preflight m_preflight;
    kubernetes::Workload m_workload;
    bool m_madeClaim = false;
};

} // namespace sortie::core
