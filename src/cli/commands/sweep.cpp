#include "cli/attach.h"
#include "cli/consent.h"
#include "cli/jobreport.h"
#include "cli/output.h"
#include "cli/planreview.h"
#include "cli/sweepreport.h"
#include "cli/terminalprompter.h"
#include "jobs/fetch.h"
#include "jobs/highlights.h"
#include "jobs/supervision.h"
#include "support/text.h"
#include "workflows/launch/preview.h"
#include "workflows/sweeps/control.h"

#include <QJsonArray>
#include <QRandomGenerator>

#include <thread>

namespace sortie::cli {
namespace {

using core::Sweep;
using jobs::Context;
using metrics::Goal;

QList<Option> rankingOptions()
{
    return {{"metric", "NAME", Tr::tr("Rank the trials by this curve")},
            {"goal", "min|max",
             Tr::tr("Whether its lowest or its highest value is best; its name usually tells")}};
}

Result<core::Criterion> criterionIn(const Arguments &arguments, core::Criterion criterion)
{
    if (arguments.has("metric") && arguments.value("metric") != criterion.metric)
        criterion = {arguments.value("metric")};
    const QString goal = arguments.value("goal");
    if (arguments.has("goal") && goal != "min" && goal != "max")
        return makeError(ErrorCode::BadInput, Tr::tr("Set --goal to min or max, not \"%1\".").arg(goal));
    if (arguments.has("goal"))
        criterion.goal = goal == "min" ? Goal::Lowest : Goal::Highest;
    return criterion;
}

Result<core::Search> searchIn(const Arguments &arguments)
{
    if (arguments.has("seed") && !arguments.has("random"))
        return makeError(ErrorCode::BadInput, Tr::tr("--seed is for a random search. Add --random TRIALS."));
    SORTIE_LET(trials, arguments.integer("random", 0, 1, core::mostTrials));
    SORTIE_LET(seed, arguments.integer("seed", QRandomGenerator::global()->bounded(100'000), 0, INT_MAX));
    core::Search search{{}, trials, seed};
    for (const QString &assignment : arguments.values("param")) {
        const QString name = assignment.section('=', 0, 0).trimmed();
        if (name.isEmpty() || !assignment.contains('='))
            return makeError(ErrorCode::BadInput,
                             Tr::tr("Write a parameter as NAME=VALUES, not \"%1\".").arg(assignment));
        if (search.values.contains(name))
            return makeError(ErrorCode::BadInput,
                             Tr::tr("%1 is given twice. List its values at once, as in %1=1,2.").arg(name));
        search.values.insert(name, assignment.mid(assignment.indexOf('=') + 1));
    }
    return search;
}

Result<core::SweepSettings> settingsIn(const Arguments &arguments)
{
    SORTIE_LET(search, searchIn(arguments));
    SORTIE_LET(parallel, arguments.integer("parallel", 1, 1, core::mostTrials));
    SORTIE_LET(budget, arguments.number("budget", 0, 0.01, core::mostBudget));
    SORTIE_LET(criterion, criterionIn(arguments, {}));
    if (!criterion.metric.isEmpty() && criterion.goal == Goal::None &&
        metrics::goalOf(criterion.metric.toStdString()) == Goal::None)
        return makeError(ErrorCode::BadInput, core::goalQuestion(criterion.metric) + ' ' +
                                                  Tr::tr("Add --goal min or --goal max."));
    return core::SweepSettings{search, parallel, budget, criterion};
}

Result<void> printDryRun(Context &context, const Sweep &sweep, const core::Plan &first,
                         const Arguments &arguments)
{
    SORTIE_LET(request, core::preview(context, first, sweep.target));
    QJsonArray trials;
    QList<QStringList> rows;
    for (const core::Trial &trial : sweep.trials) {
        trials.append(QJsonObject{{"number", trials.size() + 1}, {"params", toJson(trial.params)}});
        rows.append({QString::number(trials.size()), describeTrial(sweep, trial)});
    }
    if (arguments.json()) {
        QJsonObject json = toJson(LiveJobs(), sweep);
        for (const char *key : {"id", "state", "created_at"})
            json.remove(key);
        json.insert("trials", trials);
        json.insert("first_request", request);
        printJson(json);
        return {};
    }
    printTable({Tr::tr("TRIAL"), Tr::tr("PARAMETERS")}, rows);
    printLine('\n' + Tr::tr("The request for the first:"));
    printBytes(request.toStdString());
    return {};
}

void printUpdate(const Sweep &before, const Sweep &now)
{
    for (qsizetype index = 0; index < now.trials.size(); ++index) {
        const core::Trial &trial = now.trials.at(index);
        const core::Trial earlier = before.trials.value(index);
        const QString title = Tr::tr("Trial %1 of %2").arg(index + 1).arg(now.trials.size());
        if (trial.outcome && !earlier.outcome)
            printNote(Tr::tr("%1, job %2: %3").arg(title, trial.job, nameOf(*trial.outcome)));
        else if (trial.isRecorded && (!earlier.isRecorded || earlier.job != trial.job))
            printNote(Tr::tr("%1, job %2: starts with %3").arg(title, trial.job, describeTrial(now, trial)));
    }
    if (now.message != before.message && !now.message.empty() && !now.isFinished())
        printWarning(now.message);
}

Result<Sweep> waitForEnd(Context &context, Sweep sweep)
{
    for (int round = 1; !sweep.isFinished(); ++round) {
        std::this_thread::sleep_for(std::chrono::milliseconds(200));
        if (round % 10 == 0)
            core::ensureSupervisor();
        SORTIE_LET(now, core::loadSweep(context.store(), sweep.id));
        printUpdate(std::exchange(sweep, now), now);
    }
    return sweep;
}

Result<core::Ranking> show(Context &context, const Sweep &sweep, const Arguments &arguments)
{
    SORTIE_LET(criterion, criterionIn(arguments, sweep.criterion));
    core::Ranking ranking = core::Ranker().rank(sweep, criterion);
    SORTIE_LET(live, liveJobsOf(context.store(), {sweep}));
    printSweep(live, sweep, ranking, arguments.json());
    return ranking;
}

void fetchBest(Context &context, const Sweep &sweep, const core::Standing &best)
{
    const Result<store::Job> job = context.store().job(sweep.trials.at(best.trial).job);
    if (!job && job.error().code != ErrorCode::NotFound)
        printWarning(job.error().message);
    if (!best.best || !job)
        return;
    const auto outputs =
        jobs::fetchUnasked(context, *job, jobs::Asking::Allowed, reportedTransfer(Tr::tr("Downloading")));
    if (!outputs)
        printWarning(outputs.error().message);
    else if (const QString weights = jobs::bestWeights(job->id); !weights.isEmpty())
        printNote(Tr::tr("The best trial's weights are %1").arg(weights));
}

Result<void> attach(Context &context, const Sweep &sweep, const Arguments &arguments)
{
    SORTIE_TRY(criterionIn(arguments, {}));
    SORTIE_LET(ended, waitForEnd(context, sweep));
    SORTIE_LET(ranking, show(context, ended, arguments));
    fetchBest(context, ended, ranking.standings.first());
    return ended.state == Sweep::State::Succeeded ? Result<void>()
                                                  : makeError(ErrorCode::Failed, ended.message);
}

Result<void> start(const Arguments &arguments)
{
    SORTIE_LET(loaded, loadSpecToLaunch(arguments));
    for (const spec::Problem &problem : loaded.problems)
        printWarning(loaded.describe(problem));
    SORTIE_LET(settings, settingsIn(arguments));
    SORTIE_LET(planned, core::planSweep(loaded, settings));
    if (!arguments.has("on"))
        return makeError(ErrorCode::BadInput,
                         Tr::tr("Say where to run it: --on local, or any other target of \"sortie run\"."));
    planned.target = arguments.value("on");
    SORTIE_LET(context, openContext(arguments));
    SORTIE_TRY(core::placementFor(*context, planned.target));
    SORTIE_LET(first, core::planFirstTrial(loaded, planned, {}));
    printPlan(first, true);
    printNote(core::summaryOf(planned));
    if (arguments.has("dry-run"))
        return printDryRun(*context, planned, first, arguments);

    SORTIE_LET(id, askAndLaunch(*context, {std::move(first), planned.target, planned}, arguments));
    SORTIE_LET(sweep, core::loadSweep(context->store(), id));
    if (arguments.has("detach")) {
        arguments.json() ? printJson(toJson(LiveJobs(), sweep)) : printLine(sweep.id);
        return {};
    }
    printNote(
        Tr::tr("Sweep %1 has started. Ctrl+C leaves it running, and \"sortie sweep attach %1\" comes back.")
            .arg(sweep.id));
    return attach(*context, sweep, arguments);
}

Result<void> list(const Arguments &arguments)
{
    SORTIE_LET(context, openContext(arguments));
    store::Damage damage;
    SORTIE_LET(sweeps, core::loadSweeps(context->store(), &damage));
    SORTIE_LET(live, liveJobsOf(context->store(), sweeps));
    printWarnings(damage);
    if (!std::ranges::all_of(sweeps, &Sweep::isFinished))
        core::ensureSupervisor();
    QJsonArray array;
    for (const Sweep &sweep : std::as_const(sweeps))
        array.append(toJson(live, sweep));
    if (arguments.json())
        printJson(array);
    else if (sweeps.isEmpty())
        printNote(Tr::tr("There are no sweeps yet. \"sortie sweep --help\" shows how to start one."));
    else
        printSweeps(live, sweeps);
    return {};
}

Result<void> showNow(Context &context, const Sweep &sweep, const Arguments &arguments)
{
    SORTIE_TRY(show(context, sweep, arguments));
    return {};
}

Result<void> cancel(Context &context, const Sweep &sweep, const Arguments &arguments)
{
    SORTIE_TRY(core::cancelSweep(context, sweep.id, {}));
    SORTIE_LET(ended, waitForEnd(context, sweep));
    return showNow(context, ended, arguments);
}

Result<void> remove(Context &context, const Sweep &sweep, const Arguments &arguments)
{
    SORTIE_TRY(confirm(
        Tr::tr(
            "Delete sweep %1 with the logs, curves and outputs of all its trials, here and on their machines? Their model versions stay.")
            .arg(sweep.id),
        arguments.yes()));
    return core::removeSweep(context, sweep.id, arguments.has("force"), {});
}

Command startCommand(const QString &name, const Message &summary)
{
    const QList<Option> options{
        {"on", "TARGET", Tr::tr("Where each trial runs, as for \"sortie run\"")},
        {"param", "K=VALUES",
         Tr::tr("A value, a list (16,32) or a range (1..5, 0..1:5, 1e-4..1e-1:log:4); may be repeated")},
        {"random", "TRIALS", Tr::tr("Draw this many combinations, in place of trying them all")},
        {"seed", "N", Tr::tr("Repeat an earlier random search")},
        {"parallel", "N", Tr::tr("How many trials run at a time; 1 unless set")},
        {"budget", "DOLLARS", Tr::tr("For all trials together; job.budget unless set")},
        gpusOption(),
        {"detach", {}, Tr::tr("Print the sweep's id and return")},
        {"dry-run", {}, Tr::tr("Print the trials and the first one's request, and start nothing")}};
    return {name, "[SPEC]", summary, withConsentOptions(options + rankingOptions()), start};
}

Command sweepCommand(const QString &verb, const Message &summary,
                     Result<void> (*action)(Context &, const Sweep &, const Arguments &),
                     const QList<Option> &options = {})
{
    return {"sweep " + verb, "ID", summary, options, [action](const Arguments &arguments) -> Result<void> {
                SORTIE_LET(context, openContext(arguments));
                SORTIE_LET(sweep, core::loadSweep(context->store(), arguments.positional.first()));
                if (!sweep.isFinished())
                    core::ensureSupervisor(); // This computer may have restarted since.
                return action(*context, sweep, arguments);
            }};
}

const Registration registration{
    startCommand("sweep", Tr::tr("Run a grid or random search over the parameters")),
    startCommand("sweep start", Tr::tr("The same as \"sortie sweep\"")),
    {"sweep list", {}, Tr::tr("List the sweeps, newest first"), {}, list},
    sweepCommand("show", Tr::tr("Show a sweep's trials, best first"), showNow, rankingOptions()),
    sweepCommand("attach", Tr::tr("Follow a sweep to its end, and fail if it does"), attach,
                 rankingOptions()),
    sweepCommand("cancel", Tr::tr("Stop a sweep and its trials"), cancel),
    sweepCommand("remove", Tr::tr("Delete a finished sweep and its trials"), remove,
                 {{"force", {}, Tr::tr("Even if their machines cannot be reached")}}),
};

} // namespace
} // namespace sortie::cli
