#include "targets/cloud/retrychain.h"

#include "plan/snapshot.h"
#include "support/text.h"

namespace sortie::core {

Result<void> provideForRetries(const store::Store &store, Launch &launch, const QString &target)
{
    const Plan &plan = launch.plan;
    protocol::JobRequest &leader = launch.nodes.front().request;
    const QString id = toQt(leader.id);
    // Passed on even if no machine is had.
    leader.billing.budget = plan.spec.job.budget / double(launch.nodes.size());
    if (plan.spec.job.retries > 0 && leader.attempt.number == 1 && leader.service.port == 0 &&
        plan.workspace) {
        leader.attempt.retriesLeft = plan.spec.job.retries;
        SORTIE_TRY(Chains(store).put(id, {id, target, plan.consent, {id}}));
        SORTIE_TRY(saveSnapshot(plan, Chain{id}.snapshot()));
    }
    return store.saveRequest(id, leader);
}

} // namespace sortie::core
