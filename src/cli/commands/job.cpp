#include "base/log.h"
#include "cli/attach.h"
#include "cli/consent.h"
#include "cli/jobreport.h"
#include "cli/metricsreport.h"
#include "cli/output.h"
#include "cli/terminalprompter.h"
#include "jobs/agentlog.h"
#include "jobs/allranks.h"
#include "jobs/control.h"
#include "jobs/fetchto.h"
#include "jobs/mergedlog.h"
#include "jobs/pendingversions.h"
#include "jobs/ranks.h"
#include "metrics/store.h"
#include "protocol/ranks.h"
#include "store/localfiles.h"
#include "support/text.h"
#include "targets/targets.h"
#include "workflows/visit/visit.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QStringDecoder>

namespace sortie::cli {
namespace {

using jobs::Context;
using jobs::Following;
using store::Job;
using JobAction = Result<void> (*)(Context &, const Job &, const Arguments &);

Command jobCommand(const QString &verb, const Message &summary, JobAction action,
                   const QList<Option> &options = {})
{
    return {"job " + verb, "ID", summary, options, [action](const Arguments &arguments) -> Result<void> {
                SORTIE_LET(context, openContext(arguments));
                SORTIE_LET(job, context->store().job(arguments.positional.first()));
                return action(*context, job, arguments);
            }};
}

Result<Job> waitForEnd(Context &context, const Job &job)
{
    bool warned = false;
    return jobs::followAllRanks(context, job, {.onOffline = [&warned](const Error &error) {
                                    if (!std::exchange(warned, true))
                                        printWarning(error.message + ' ' + Tr::tr("Trying again."));
                                }});
}

Result<void> list(const Arguments &arguments)
{
    SORTIE_LET(context, openContext(arguments));
    store::Damage damage;
    SORTIE_LET(all, context->store().jobs(&damage));
    printWarnings(damage);
    QStringList unreachable;
    QJsonArray array;
    for (Job &job : all) {
        if (!job.isFinished() && !unreachable.contains(job.target)) {
            const auto now = jobs::refreshStatus(*context, job.id, jobs::Asking::Allowed, {});
            job = now.valueOr(job);
            if (!now) {
                printWarning(now.error().message + ' ' +
                             Tr::tr("Its jobs are shown as they were last seen."));
                unreachable.append(job.target);
            }
        }
        if (!job.isFollower())
            array.append(toJson(job));
    }
    all.removeIf(std::mem_fn(&Job::isFollower));
    if (arguments.json())
        printJson(array);
    else
        all.isEmpty() ? printNote(Tr::tr("There are no jobs yet. \"sortie demo\" runs an example."))
                      : printJobs(all);
    return {};
}

Result<void> show(Context &context, const Job &job, const Arguments &arguments)
{
    SORTIE_LET(ranks, jobs::ranksOf(context.store(), job));
    for (Job &rank : ranks)
        rank = refreshed(context, rank, true);
    const Result<QString> command = core::sshCommand(context, core::Visit::of(ranks.first()), {});
    debugIfFailed(command); // The job has not started, or its machine is gone.
    printJob(ranks.first(), arguments.json(), ranks.size() > 1 ? ranks : QList<Job>(), command.valueOr({}));
    return {};
}

Result<void> wait(Context &context, const Job &job, const Arguments &arguments)
{
    SORTIE_LET(ended, waitForEnd(context, job));
    if (const Result<void> made = jobs::ensureVersion(context, ended, jobs::Asking::Allowed, {}); !made)
        printWarning(Tr::tr("Job %1 has no version yet.").arg(job.id) + ' ' + made.error().message);
    printJob(ended, arguments.json());
    return outcomeOf(ended);
}

Result<void> cancel(Context &context, const Job &job, const Arguments &arguments)
{
    SORTIE_TRY(jobs::cancel(context, job, {}));
    SORTIE_LET(ended, job.isFinished() ? job : waitForEnd(context, job));
    printJob(ended, arguments.json());
    return {};
}

/// The text as it stands between the quotes of a JSON string.
std::string escapedForJson(const QString &text)
{
    const QByteArray array = QJsonDocument(QJsonArray{text}).toJson(QJsonDocument::Compact);
    return array.sliced(2).chopped(2).toStdString();
}

Result<void> printAgentLog(Context &context, const Job &job, const Arguments &arguments)
{
    SORTIE_LET(text, jobs::agentLog(context, job, {}));
    arguments.json() ? printJson(QJsonObject{{"id", job.id}, {"agent_log", text}})
                     : printBytes(text.toStdString());
    return {};
}

Result<void> logs(Context &context, const Job &whole, const Arguments &arguments)
{
    SORTIE_LET(rank, arguments.integer("rank", 0, 0, whole.isFollower() ? 0 : whole.request.node.count - 1));
    SORTIE_LET(job, context.store().job(toQt(protocol::idOfRank(whole.id.toStdString(), rank))));
    if (arguments.has("agent"))
        return printAgentLog(context, job, arguments);
    if (arguments.has("rank"))
        job.request.node.count = 1; // The leader, too, then stands for itself alone.
    if (!arguments.json()) {
        SORTIE_TRY(printOutput(context, job, Following::Until::CaughtUp, false));
        return {};
    }
    SORTIE_LET(ranks, jobs::ranksOf(context.store(), job));
    for (const Job &each : ranks)
        refreshed(context, each, false);
    jobs::MergedLog log = jobs::MergedLog::of(job);
    // In pieces, since a log may be larger than the memory.
    printBytes(R"({"id":")" + escapedForJson(job.id) + R"(","output":")");
    QStringDecoder decode(QStringDecoder::Utf8, QStringDecoder::Flag::ConvertInitialBom);
    for (std::string bytes; !(bytes = log.read(true)).empty();)
        printBytes(escapedForJson(decode(QByteArrayView(bytes))));
    printBytes("\"}\n");
    return {};
}

Result<void> showMetrics(Context &context, const Job &job, const Arguments &arguments)
{
    refreshed(context, job, false);
    const auto file = arguments.has("system") ? protocol::TelemetryFile : protocol::MetricsFile;
    SORTIE_LET(curves, metrics::loadJournal(jobs::journalPath(job.id, file).toStdString()));
    printMetrics(curves, arguments.json());
    return {};
}

Result<QStringList> fetchPaths(Context &context, const Job &job, const Arguments &arguments)
{
    const link::Transfer transfer = reportedTransfer(Tr::tr("Downloading"));
    const QString own =
        arguments.has("file") ? jobs::fetchedFilesFolder(job.id) : jobs::outputsFolder(job.id);
    const QString destination = QDir(arguments.value("to", own)).absolutePath();
    protocol::Manifest files;
    if (arguments.has("file")) {
        const std::string path = QDir::cleanPath(arguments.value("file")).toStdString();
        SORTIE_LET(fetched, jobs::fetchPathTo(context, job, path, destination, transfer));
        files = fetched;
    } else {
        const Job now = refreshed(context, job, false);
        SORTIE_LET(outputs, destination == own
                                ? jobs::fetchOutputs(context, now, jobs::Asking::Allowed, transfer)
                                : jobs::fetchOutputsTo(context, now, destination, transfer));
        files = outputs;
        if (files.size() < job.status.outputCount && job.request.node.count == 1) // Nodes may have the same.
            printWarning(Tr::tr("The job's machine is gone, and its bucket has only %1 of its %2 outputs.")
                             .arg(files.size())
                             .arg(job.status.outputCount));
    }
    QStringList paths;
    for (const protocol::Entry &entry : files)
        paths.append(destination + '/' + toQt(entry.path));
    return paths;
}

Result<void> fetch(Context &context, const Job &job, const Arguments &arguments)
{
    SORTIE_LET(paths, fetchPaths(context, job, arguments));
    if (paths.isEmpty())
        printNote(
            Tr::tr(
                "Job %1 left no outputs. List what it should keep under io.outputs, or fetch one file with --file.")
                .arg(job.id));
    if (arguments.json())
        printJson(QJsonObject{{"id", job.id}, {"files", QJsonArray::fromStringList(paths)}});
    else
        std::ranges::for_each(paths, printLine);
    return {};
}

Result<void> attachFromStart(Context &context, const Job &job, const Arguments &arguments)
{
    return attach(context, job, arguments);
}

Result<void> again(Context &context, const Job &job, const Arguments &arguments)
{
    SORTIE_LET(plan, core::planRepeat(job, {}));
    SORTIE_LET(ranks, jobs::ranksOf(context.store(), job));
    SORTIE_TRY(launchPlan(context, std::move(plan), jobs::targetForRepeat(ranks), arguments));
    return {};
}

Result<void> remove(Context &context, const Job &job, const Arguments &arguments)
{
    SORTIE_LET(question, jobs::removalQuestion(context.store(), job));
    SORTIE_TRY(confirm(question, arguments.yes()));
    return jobs::remove(context, refreshed(context, job, true), arguments.has("force"), {});
}

const Registration registration{
    {"job list", {}, Tr::tr("List the jobs, newest first"), {}, list},
    jobCommand("show", Tr::tr("Show a job's state and steps"), show),
    jobCommand("wait", Tr::tr("Wait for a job to end, and fail if it does"), wait),
    jobCommand("cancel", Tr::tr("Stop a job and all that it started"), cancel),
    jobCommand("attach", Tr::tr("Show a job's output until it ends"), attachFromStart),
    jobCommand("logs", Tr::tr("Print a job's output so far"), logs,
               {{"rank", "N", Tr::tr("Only that of this node")},
                {"agent", {}, Tr::tr("The log of Sortie's agent instead")}}),
    jobCommand("metrics", Tr::tr("Print a job's curves"), showMetrics,
               {{"system", {}, Tr::tr("Those of the GPUs, CPU, memory and disk")}}),
    jobCommand(
        "fetch", Tr::tr("Download a job's outputs and print their paths"), fetch,
        {{"to", "DIR", Tr::tr("Put them below this folder")},
         {"file", "PATH", Tr::tr("Only this file or folder of the workspace, even while the job runs")}}),
    jobCommand("again", Tr::tr("Run a job again with the code as it was then"), again,
               withConsentOptions({{"detach", {}, Tr::tr("Print the new job's id and return")}})),
    jobCommand("remove", Tr::tr("Delete a finished job, here and on its machine"), remove,
               {{"force", {}, Tr::tr("Even if its machine cannot be reached")}}),
};

} // namespace
} // namespace sortie::cli
