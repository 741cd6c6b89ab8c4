#include "workflows/launch/data/jobinputs.h"

#include "jobs/fetch.h"
#include "jobs/follow.h"
#include "plan/transfers.h"
#include "protocol/storage.h"
#include "store/localfiles.h"
#include "support/text.h"

#include <QDir>

namespace sortie::core {

Result<store::Job> jobNamedIn(jobs::Context &context, const std::string &source, const std::stop_token &stop)
{
    const QString id = toQt(source.substr(jobPrefix.size())).section('/', 0, 0);
    if (id.isEmpty())
        return makeError(
            ErrorCode::BadInput,
            Tr::tr("The input %1 names no job. Write it as job:ID/PATH, with an id from the list of jobs.")
                .arg(toQt(source)));
    SORTIE_LET(job, context.store().job(id));
    if (!job.isFinished()) // It may have ended since anyone last looked.
        job = jobs::refreshStatus(context, job.id, jobs::Asking::Allowed, stop).valueOr(job);
    if (!job.isFinished())
        return makeError(
            ErrorCode::Busy,
            Tr::tr("Job %1 has not ended, so its outputs cannot be an input yet. Wait for it.").arg(job.id));
    if (job.status.outputCount == 0 && job.request.uploads.empty())
        return makeError(ErrorCode::NotFound,
                         Tr::tr("Job %1 left no outputs to take as an input. Name another job.").arg(job.id));
    return job;
}

Result<QString> fetchJobInput(jobs::Context &context, const std::string &source,
                              const link::Transfer &transfer)
{
    SORTIE_LET(job, jobNamedIn(context, source, transfer.stop));
    SORTIE_LET(outputs, jobs::fetchOutputs(context, job, jobs::Asking::Allowed, transfer));
    const QString path = toQt(source).section('/', 1);
    QStringList examples;
    for (const protocol::Entry &entry : outputs) {
        if (path.isEmpty() || protocol::liesWithin(entry.path, path.toStdString()))
            return QDir::cleanPath(jobs::outputsFolder(job.id) + '/' + path);
        if (constexpr int mostShown = 8; examples.size() < mostShown)
            examples.append(toQt(entry.path));
    }
    return makeError(
        ErrorCode::NotFound,
        Tr::tr("Job %1 has no output %2. Name one that it has, such as those below.").arg(job.id, path),
        examples.join('\n'));
}

} // namespace sortie::core
