#include "workflows/visit/visit.h"

#include "base/log.h"
#include "platform/files.h"
#include "protocol/visit.h"
#include "support/quoting.h"
#include "support/text.h"
#include "targets/entrance.h"

namespace sortie::core {

Visit Visit::of(const store::Job &job)
{
    // A workspace is projects/NAME/work/N in Sortie's folder.
    const QString workspace = toQt(job.status.folder);
    return {targets::filesTarget(job), job.id,
            workspace.isEmpty() ? QString() : workspace.section('/', 0, -5) + "/jobs/" + job.id};
}

QString Visit::path() const
{
    if (jobFolder.isEmpty())
        return {};
    return jobFolder + '/' + protocol::jobLinkName + (below.isEmpty() ? QString() : '/' + below);
}

Result<QString> sshCommand(jobs::Context &context, const Visit &visit, const std::stop_token &stop)
{
    if (!visit.jobId.isEmpty() && visit.jobFolder.isEmpty())
        return makeError(ErrorCode::NotFound,
                         Tr::tr("Job %1 has no folder. A job gets one when it starts.").arg(visit.jobId));
    SORTIE_LET(entrance, targets::entranceTo(context, visit.target, stop));
    if (visit.jobId.isEmpty())
        return entrance.command();
    const QString folder = visit.isFile ? visit.path().section('/', 0, -2) : visit.path();
    // A full disk, which refuses the mark, is a good reason to want a shell.
    return entrance.command("touch " + readableShellWord(visit.jobFolder + '/' + protocol::keepMarkName) +
                            "; cd " + readableShellWord(folder));
}

Result<QString> prepareVisit(jobs::Context &context, const Visit &visit, const std::stop_token &stop)
{
    SORTIE_LET(agent, context.connect(visit.target, jobs::Asking::Allowed, stop));
    SORTIE_LET(answer, agent->call(protocol::VisitFolder{visit.jobId.toStdString()}, stop));
    logIfFailed(targets::shareHostKey(context, visit.target)); // Without it, ssh asks.
    return toQt(answer.body);
}

Result<bool> openInEditor(jobs::Context &context, const Visit &visit, const Editor &editor, SshConfig config,
                          const std::stop_token &stop)
{
    if (!visit.below.isEmpty() && !isSafeRelativePath(visit.below.toStdString()))
        return makeError(ErrorCode::BadInput, Tr::tr("%1 is not inside the job's folder.").arg(visit.below));
    SORTIE_LET(entrance, targets::entranceTo(context, visit.target, stop));
    SORTIE_TRY(entrance.authority);
    if (entrance.entry) {
        SORTIE_TRY(targets::publishEntry(context, *entrance.entry));
        if (!targets::isIncluded(*entrance.entry)) {
            if (config == SshConfig::Untouched)
                return false;
            SORTIE_TRY(targets::addIncludeLine());
        }
    }
    SORTIE_LET(folder, prepareVisit(context, visit, stop));
    if (!visit.below.isEmpty()) { // An editor would show a missing file as a new, empty one.
        SORTIE_LET(agent, context.connect(visit.target, jobs::Asking::Allowed, stop));
        SORTIE_TRY(
            agent->call(protocol::ListFolder{visit.jobId.toStdString()}, stop, visit.below.toStdString()));
    }
    const QString below = visit.below.isEmpty() ? folder : folder + '/' + visit.below;
    SORTIE_TRY(startEditor(
        editor, {*entrance.authority, visit.isFile ? folder : below, visit.isFile ? below : QString()}));
    return true;
}

SshConfigQuestion sshConfigQuestion()
{
    return {
        Tr::tr("Add a line to ~/.ssh/config?"),
        Tr::tr(
            "An editor connects with ssh, which does not know this machine's port, key or jump host. Sortie "
            "keeps those in files of its own. This line, at the top of ~/.ssh/config, lets ssh read them "
            "for all of your machines:"),
        targets::includeLine()};
}

} // namespace sortie::core
