#include "jobs/control.h"

#include "base/files.h"
#include "base/lock.h"
#include "jobs/localfiles.h"
#include "support/text.h"

namespace sortie::jobs {

template <typename Request>
static Result<void> tellAgent(Context &context, const store::Job &job, const std::stop_token &stop)
{
    SORTIE_LET(link, context.connect(job.target, Asking::Allowed, stop));
    SORTIE_TRY(link->call(Request{job.id.toStdString()}, stop));
    return {};
}

Result<void> cancel(Context &context, const store::Job &job, const std::stop_token &stop)
{
    if (job.isFinished())
        return {};
    bestEffort(replaceFile(cancelRequestPath(job.id), {}));
    if (isLocked(launchLockPath(job.id)))
        return {}; // The process that is launching it looks for that file.
    const Result<void> told = tellAgent<protocol::CancelJob>(context, job, stop);
    if (told || told.error().code == ErrorCode::NotFound)
        return {};
    return makeError(told.error().code,
                     messageOf(told.error()) + ' ' +
                         Tr::tr("The job will be cancelled when Sortie next reaches its machine."),
                     toQt(told.error().detail));
}

Result<void> remove(Context &context, const store::Job &job, bool evenIfUnreachable,
                    const std::stop_token &stop)
{
    if (!job.isFinished() && !evenIfUnreachable)
        return makeError(ErrorCode::Busy, Tr::tr("Job %1 is still running. Cancel it first.").arg(job.id));
    const Result<void> removed = tellAgent<protocol::RemoveJob>(context, job, stop);
    if (!removed && (!evenIfUnreachable || removed.error().code == ErrorCode::Busy))
        return removed.error();
    SORTIE_TRY(context.store().removeJob(job.id));
    removeTree(jobFolder(job.id).toStdString());
    return {};
}

} // namespace sortie::jobs
