#include "cli/sweepreport.h"

#include "cli/output.h"
#include "support/json.h"
#include "support/localised.h"
#include "support/text.h"
#include "targets/cloud/machinewording.h"

#include <QJsonArray>

namespace sortie::cli {

using core::Sweep;
using core::Trial;

namespace {

QJsonValue numberOrNull(std::optional<double> number)
{
    return number && std::isfinite(*number) ? QJsonValue(*number) : QJsonValue();
}

QString numberOrDash(std::optional<double> number)
{
    return number ? QString::number(*number) : "-";
}

double costOf(const LiveJobs &live, const Trial &trial)
{
    return trial.spent + (trial.isLive() ? live.value(trial.job).cost() : 0);
}

double costOf(const LiveJobs &live, const Sweep &sweep)
{
    double cost = 0;
    for (const Trial &trial : sweep.trials)
        cost += costOf(live, trial);
    return cost;
}

QString stateOf(const LiveJobs &live, const Sweep &sweep, const Trial &trial)
{
    if (trial.isWaiting())
        return sweep.isFinished() ? "skipped" : "waiting";
    return nameOf(trial.outcome ? *trial.outcome : live.value(trial.job).status.state);
}

QString progressOf(const Sweep &sweep)
{
    return Tr::tr("%1 of %2").arg(core::tallyOf(sweep).ended()).arg(sweep.trials.size());
}

QJsonObject withTrials(const LiveJobs &live, const Sweep &sweep, const core::Ranking &ranking)
{
    QJsonArray trials;
    for (const core::Standing &standing : ranking.standings) {
        const Trial &trial = sweep.trials.at(standing.trial);
        trials.append(QJsonObject{{"number", standing.trial + 1},
                                  {"rank", standing.best ? QJsonValue(trials.size() + 1) : QJsonValue()},
                                  {"id", textOrNull(trial.job)},
                                  {"state", stateOf(live, sweep, trial)},
                                  {"params", toJson(trial.params)},
                                  {"best", numberOrNull(standing.best)},
                                  {"last", numberOrNull(standing.last)},
                                  {"cost", costOf(live, trial)}});
    }
    const metrics::Goal goal = ranking.criterion.goal;
    QJsonObject json = toJson(live, sweep);
    json.insert("metric", textOrNull(ranking.criterion.metric));
    json.insert("goal", goal == metrics::Goal::None     ? QJsonValue()
                        : goal == metrics::Goal::Lowest ? "min"
                                                        : "max");
    json.insert("trials", trials);
    return json;
}

void printRanking(const LiveJobs &live, const Sweep &sweep, const core::Ranking &ranking)
{
    const QStringList varied = sweep.variedParams();
    QList<QStringList> rows;
    for (const core::Standing &standing : ranking.standings) {
        const Trial &trial = sweep.trials.at(standing.trial);
        QStringList row{standing.best ? QString::number(rows.size() + 1) : "-",
                        trial.job.isEmpty() ? "-" : trial.job, stateOf(live, sweep, trial),
                        numberOrDash(standing.best), numberOrDash(standing.last)};
        for (const QString &name : varied)
            row.append(trial.params[name]);
        rows.append(row);
    }
    printTable(QStringList{Tr::tr("RANK"), Tr::tr("JOB"), Tr::tr("STATE"), Tr::tr("BEST"), Tr::tr("LAST")} +
                   varied,
               rows);
}

} // namespace

store::Read<LiveJobs> liveJobsOf(const store::Store &store, const QList<Sweep> &sweeps)
{
    LiveJobs live;
    for (const Sweep &sweep : sweeps) {
        for (const Trial &trial : sweep.trials) {
            if (!trial.isLive())
                continue;
            SORTIE_LET(job, store.findJob(trial.job));
            live.insert(trial.job, job.value_or(store::Job()));
        }
    }
    return live;
}

QJsonObject toJson(const spec::ParamValues &params)
{
    QJsonObject object;
    for (const auto &[name, value] : params.asKeyValueRange())
        object.insert(name, value);
    return object;
}

QJsonObject toJson(const LiveJobs &live, const Sweep &sweep)
{
    const bool isRandom = sweep.search.randomTrials > 0;
    return {{"id", sweep.id},
            {"name", sweep.name},
            {"target", sweep.target},
            {"state", nameOf(sweep.state)},
            {"reason", textOrNull(toQt(sweep.reason.name()))},
            {"message", textOrNull(sweep.message)},
            {"method", isRandom ? "random" : "grid"},
            {"seed", isRandom ? QJsonValue(sweep.search.seed) : QJsonValue()},
            {"values", toJson(sweep.search.values)},
            {"parallel", sweep.parallel},
            {"budget", sweep.budget > 0 ? QJsonValue(sweep.budget) : QJsonValue()},
            {"cost", costOf(live, sweep)},
            {"trial_count", sweep.trials.size()},
            {"trials_ended", core::tallyOf(sweep).ended()},
            {"created_at", sweep.createdAt},
            {"ended_at", sweep.isFinished() ? QJsonValue(sweep.endedAt) : QJsonValue()}};
}

void printSweeps(const LiveJobs &live, const QList<Sweep> &sweeps)
{
    QList<QStringList> rows;
    for (const Sweep &sweep : sweeps)
        rows.append({sweep.id, sweep.name, sweep.target, nameOf(sweep.state), progressOf(sweep),
                     core::formatDollars(costOf(live, sweep)), clockTime(sweep.createdAt)});
    printTable({Tr::tr("ID"), Tr::tr("NAME"), Tr::tr("TARGET"), Tr::tr("STATE"), Tr::tr("TRIALS"),
                Tr::tr("COST"), Tr::tr("STARTED")},
               rows);
}

void printSweep(const LiveJobs &live, const Sweep &sweep, const core::Ranking &ranking, bool asJson)
{
    const auto &[metric, goal] = ranking.criterion;
    if (!ranking.metrics.isEmpty() && !ranking.metrics.contains(metric))
        printWarning(Tr::tr("No trial has logged \"%1\". Rank them with --metric and one of: %2.")
                         .arg(metric, ranking.metrics.mid(0, 30).join(", ") +
                                          (ranking.metrics.size() > 30 ? ", …" : "")));
    else if (ranking.needsGoal())
        printWarning(core::goalQuestion(metric) + ' ' +
                     Tr::tr("Rank the trials with \"sortie sweep show %1 --goal min\" or \"--goal max\".")
                         .arg(sweep.id));
    if (asJson)
        return printJson(withTrials(live, sweep, ranking));
    const double cost = costOf(live, sweep);
    const QString direction = goal == metrics::Goal::Lowest ? Tr::tr("lowest %1") : Tr::tr("highest %1");
    QList<QStringList> facts{
        {Tr::tr("Sweep"), sweep.id},
        {Tr::tr("Name"), sweep.name},
        {Tr::tr("Target"), sweep.target},
        {Tr::tr("State"), nameOf(sweep.state)},
        {Tr::tr("Reason"), localised(sweep.message)},
        {Tr::tr("Trials ended"), progressOf(sweep)},
        {Tr::tr("Cost"), cost > 0 ? core::formatDollars(cost) : QString()},
        {Tr::tr("Budget"), sweep.budget > 0 ? core::formatDollars(sweep.budget) : QString()},
        {Tr::tr("Ranked by"), metric.isEmpty() || ranking.needsGoal() ? QString() : direction.arg(metric)}};
    facts.removeIf([](const QStringList &row) { return row.last().isEmpty(); });
    printTable({}, facts);
    printLine({});
    printRanking(live, sweep, ranking);
}

} // namespace sortie::cli
