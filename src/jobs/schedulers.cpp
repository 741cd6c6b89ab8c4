#include "jobs/schedulers.h"

#include "support/text.h"
#include "targets/kubernetes/submission.h"
#include "targets/slurm/queue.h"
#include "targets/slurm/slurmhosts.h"
#include "targets/targets.h"

namespace sortie::jobs {

Result<std::unique_ptr<backends::Scheduler>> schedulerFor(Context &context, const QString &target)
{
    SORTIE_LET(kind, kindOf(context.store(), target));
    if (kind == TargetKind::Kubernetes)
        return std::unique_ptr<backends::Scheduler>(
            new kubernetes::KubernetesScheduler(context.store(), kubernetes::Target::parse(target)));
    if (kind == TargetKind::Slurm) {
        const QString host = slurm::Target::parse(target).host;
        SORTIE_LET(folder, agentFolderOn(context.store(), host));
        return std::unique_ptr<backends::Scheduler>(new slurm::SlurmScheduler(
            [&context, host](const std::stop_token &stop) {
                return loginTo(context, host, Asking::Never, stop);
            },
            folder));
    }
    return makeError(ErrorCode::Unsupported, Tr::tr("%1 has no scheduler.").arg(target));
}

Result<void> withdraw(Context &context, const store::Job &job, const std::stop_token &stop)
{
    if (job.request.scheduler.empty() || job.isFollower())
        return {};
    SORTIE_LET(scheduler, schedulerFor(context, job.target));
    return scheduler->withdraw(job, stop);
}

} // namespace sortie::jobs
