#include "cli/attach.h"

#include "base/log.h"
#include "cli/consent.h"
#include "cli/jobreport.h"
#include "cli/output.h"
#include "cli/planreview.h"
#include "jobs/allranks.h"
#include "jobs/fetch.h"
#include "jobs/highlights.h"
#include "jobs/mergedlog.h"
#include "jobs/ranks.h"
#include "platform/files.h"
#include "store/localfiles.h"
#include "support/localised.h"
#include "support/text.h"
#include "targets/targets.h"
#include "versions/registry.h"
#include "workflows/retries/retries.h"

#include <future>
#include <iostream>

namespace sortie::cli {

using jobs::Following;

namespace {

/// Prints what the copy of a job's log has gained, and what the job has newly to say.
class Printer {
public:
    Printer(const store::Job &job, bool toStandardError, std::uint64_t shown)
        : m_id(job.id), m_log(jobs::MergedLog::of(job, shown)), m_toStandardError(toStandardError)
    {
    }

    void printUpdate(const store::Job &job)
    {
        if (std::exchange(m_offline, false))
            printNote(Tr::tr("Connected again."));
        printOutput(false);
        if (job.status.state == protocol::JobState::Queued && job.id == m_id && !job.status.message.empty())
            sayOnce(localised(job.status.message));
        for (const Message &problem : job.status.warnings)
            sayOnce(Tr::tr("warning: %1").arg(problem));
        for (const protocol::Alert &alert : job.status.alarms)
            sayOnce(Tr::tr("warning: %1").arg(alert.message));
        // Its figures keep changing, so each kind is said once.
        for (const protocol::Advice &advice : job.status.advice) {
            if (m_said.insert(advice.kind).second)
                printNote(Tr::tr("advice: %1").arg(advice.message));
        }
    }

    void printOffline(const Error &error)
    {
        if (!std::exchange(m_offline, true))
            printWarning(error.message + ' ' + Tr::tr("The job goes on; trying again."));
    }

    void printOutput(bool isLast)
    {
        for (std::string bytes; !(bytes = m_log.read(isLast)).empty();)
            m_toStandardError ? void(std::cerr << bytes) : printBytes(bytes);
    }

private:
    void sayOnce(const QString &text)
    {
        if (m_said.insert(text.toStdString()).second)
            printNote(text);
    }

    QString m_id;
    jobs::MergedLog m_log;
    bool m_toStandardError;
    bool m_offline = false;
    std::set<std::string> m_said;
};

void warnOfOldCopy(const store::Job &job, const Error &error)
{
    printWarning(error.message + ' ' + Tr::tr("Job %1 is shown as it was last seen.").arg(job.id));
}

Result<void> fetchAndReport(jobs::Context &context, const store::Job &job)
{
    const auto outputs =
        jobs::fetchUnasked(context, job, jobs::Asking::Allowed, reportedTransfer(Tr::tr("Downloading")));
    if (!outputs)
        return Error{ErrorCode::Failed,
                     outputs.error().message + ' ' +
                         Tr::tr("\"sortie job fetch %1\" tries again.").arg(job.id),
                     outputs.error().detail};
    if (const QString weights = jobs::bestWeights(job.id); !weights.isEmpty())
        printNote(Tr::tr("The weights are in %1").arg(weights));
    else if (pathExists(jobs::outputsFolder(job.id).toStdString()))
        printNote(Tr::tr("The outputs are in %1").arg(jobs::outputsFolder(job.id)));
    if (const auto version = versions::withId(context.store(), job.id); !version)
        printWarning(version.error().message);
    else if (*version)
        printNote(Tr::tr("They are kept as version %1.").arg((*version)->name()));
    noteWhatStays(job);
    return {};
}

Result<void> connectWhileReading(jobs::Context &context, core::Plan &plan, const QString &target)
{
    std::stop_source stop;
    auto digests = std::async(std::launch::async, [&] { return core::addDigests(plan, stop.get_token()); });
    const auto link = context.connect(target, jobs::Asking::Allowed, {});
    if (link)
        return digests.get();
    stop.request_stop();
    return link.error();
}

} // namespace

Result<store::Job> printOutput(jobs::Context &context, const store::Job &job, Following::Until until,
                               bool keepStdoutClean, std::uint64_t shown)
{
    Printer printer(job, keepStdoutClean, shown);
    if (job.request.node.count > 1 && !job.isFollower()) // Lines are put in order only once all are here.
        debugIfFailed(jobs::followAllRanks(context, job, {.until = Following::Until::CaughtUp}));
    printer.printOutput(false);
    Result<store::Job> followed =
        jobs::followAllRanks(context, job,
                             {.until = until,
                              .onUpdate = [&](const store::Job &update) { printer.printUpdate(update); },
                              .onOffline = [&](const Error &error) { printer.printOffline(error); }});
    printer.printOutput(true);
    if (followed || until == Following::Until::Finished)
        return followed;
    warnOfOldCopy(job, followed.error());
    return job;
}

Result<void> attach(jobs::Context &context, const store::Job &job, const Arguments &arguments,
                    std::uint64_t shown)
{
    SORTIE_LET(ended, printOutput(context, job, Following::Until::Finished, arguments.json(), shown));
    if (core::isRetried(ended)) {
        printNote(localised(ended.status.message));
        SORTIE_LET(next, core::awaitNextAttempt(context.store(), ended, {}));
        printNote(Tr::tr("Attempt %1 is job %2.").arg(QString::number(next.request.attempt.number), next.id));
        return attach(context, next, arguments, 0);
    }
    if (ended.status.state == protocol::JobState::Succeeded)
        printNote(Tr::tr("Job %1 succeeded in %2.").arg(ended.id, localDuration(ended.seconds())));
    const Result<void> fetched = fetchAndReport(context, ended);
    if (arguments.json())
        printJob(ended, true);
    // A script that goes on to use the outputs must not take their absence for success.
    const Result<void> outcome = outcomeOf(ended);
    if (!outcome && !fetched)
        printWarning(fetched.error().message);
    return outcome ? fetched : outcome;
}

store::Job refreshed(jobs::Context &context, const store::Job &job, bool statusOnly)
{
    const Result<store::Job> now =
        jobs::follow(context, job.id, {.until = Following::Until::CaughtUp, .statusOnly = statusOnly});
    if (!now)
        warnOfOldCopy(job, now.error());
    return now.valueOr(job);
}

Result<QString> askAndLaunch(jobs::Context &context, core::LaunchRequest request, const Arguments &arguments,
                             const std::function<void(std::string_view)> &onOutput)
{
    // The plan's own questions come first, since a large upload takes long to read.
    core::Answers answers;
    core::Proposal early{std::move(request)};
    SORTIE_TRY(askQuestions(early, arguments, answers));
    core::Plan &plan = early.plan;
    const QString &target = early.target;
    SORTIE_LET(id, context.parse(target));
    if (context.target(id)->capabilities().isOneOwnMachine())
        SORTIE_TRY(connectWhileReading(context, plan, target));
    printChanges(plan);
    SORTIE_LET(proposal, core::propose(context, std::move(early), {}));
    printReview(proposal);
    SORTIE_TRY(askQuestions(proposal, arguments, answers));
    return core::launch(
        context, std::move(proposal), answers,
        {.transfer = reportedTransfer(Tr::tr("Uploading")), .onPhase = printNote, .onOutput = onOutput});
}

Result<store::Job> launchPlan(jobs::Context &context, core::Plan plan, const QString &target,
                              const Arguments &arguments)
{
    printPlan(plan);
    std::uint64_t shown = 0;
    const auto printEarly = [&](std::string_view bytes) {
        arguments.json() || arguments.has("detach") ? void(std::cerr << bytes) : printBytes(bytes);
        shown += bytes.size();
    };
    SORTIE_LET(id, askAndLaunch(context, {std::move(plan), target}, arguments, printEarly));
    SORTIE_LET(job, context.store().job(id));
    if (arguments.has("detach")) {
        arguments.json() ? printJson(toJson(job)) : printLine(job.id);
        return job;
    }
    SORTIE_LET(ranks, jobs::ranksOf(context.store(), job));
    printNote(
        (job.request.scheduler.empty()
             ? Tr::tr(
                   "Job %1 is running on %2. Ctrl+C leaves it running, and \"sortie job attach %1\" comes back.")
             : Tr::tr(
                   "Job %1 is queued on %2. Ctrl+C leaves it there, and \"sortie job attach %1\" comes back."))
            .arg(job.id, jobs::targetForRepeat(ranks)));
    SORTIE_TRY(attach(context, job, arguments, shown));
    return job;
}

} // namespace sortie::cli
