#pragma once

#include "plan/target.h"
#include "store/store.h"
#include "targets/kubernetes/kubectl.h"

namespace sortie::kubernetes {

/// Its pipe is "kubectl exec": into the pod of the target's job while that runs, else into the staging pod.
class KubernetesBackend : public backends::Backend {
public:
    KubernetesBackend(store::Store store, QString target)
        : m_store(std::move(store)), m_target(std::move(target))
    {
    }

    Result<std::unique_ptr<link::Pipe>> runScript(const std::string &script,
                                                  const std::stop_token &stop) override;
    [[nodiscard]] link::AgentSetup agentSetup() const override;

private:
    [[nodiscard]] Result<std::unique_ptr<link::Pipe>> inStaging(const Kubectl &kubectl,
                                                                const std::string &script) const;
    [[nodiscard]] Result<std::unique_ptr<link::Pipe>> inJob(const Kubectl &kubectl, const QString &id,
                                                            const std::string &script) const;

    store::Store m_store;
    QString m_target;
};

/// Where a console or a forwarded port of this job leads: for a job that is running in a cluster, into its
/// pod.
QString innerTarget(const store::Job &job);

} // namespace sortie::kubernetes
