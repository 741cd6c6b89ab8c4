#include "jobs/pendingversions.h"

#include "jobs/fetch.h"
#include "jobs/follow.h"
#include "platform/files.h"
#include "store/localfiles.h"
#include "support/localised.h"
#include "support/text.h"

namespace sortie::jobs {

Result<void> ensureVersion(Context &context, const store::Job &job, Asking asking,
                           const std::stop_token &stop)
{
    SORTIE_LET(isDue, awaitsVersion(context.store(), job));
    if (!isDue)
        return {};
    if (!job.hasOutputs)
        SORTIE_TRY(fetchUnasked(context, job, asking, {stop}));
    if (isPartlyFetched(job) && !pathExists(outputListPath(job.id)))
        return makeError(ErrorCode::TooLarge,
                         Tr::tr("Its outputs come to %1. \"sortie job fetch %2\" downloads them.")
                             .arg(localBytes(job.status.outputBytes), job.id));
    return registerVersion(context, job, stop);
}

QStringList catchUpVersions(Context &context, Asking asking, const std::stop_token &stop)
{
    store::Damage damage;
    store::Read<QList<store::Job>> stored = context.store().jobs(&damage);
    if (!stored)
        return {stored.error().message};
    std::ranges::reverse(*stored); // So that the numbers follow the order of the launches.
    QStringList notes;
    for (const Error &error : std::as_const(damage))
        notes.append(error.message);
    QStringList unreachable;
    for (store::Job &job : *stored) {
        if (job.isService() || job.isFollower() || (unreachable.contains(job.target) && !job.hasOutputs))
            continue;
        const Result<store::Job> now = job.isFinished() ? job : refreshStatus(context, job.id, asking, stop);
        const Result<void> made = now ? ensureVersion(context, *now, asking, stop) : now.error();
        if (made)
            continue;
        notes.append(Tr::tr("Job %1 has no version yet.").arg(job.id) + ' ' + made.error().message);
        if (isConnectionProblem(made.error()))
            unreachable.append(job.target);
    }
    return notes;
}

} // namespace sortie::jobs
