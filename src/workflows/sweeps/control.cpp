#include "workflows/sweeps/control.h"

#include "jobs/control.h"
#include "jobs/supervision.h"
#include "plan/changes.h"
#include "plan/placement.h"
#include "plan/request.h"
#include "plan/snapshot.h"
#include "platform/files.h"
#include "secrets/jobsecrets.h"
#include "spec/params.h"
#include "support/text.h"
#include "targets/targets.h"
#include "workflows/launch/launch.h"
#include "workflows/sweeps/budget.h"

namespace sortie::core {

namespace {

bool mentionsAny(const QString &text, const QStringList &params)
{
    return std::ranges::any_of(spec::findMentions(text),
                               [&](const spec::Mention &mention) { return params.contains(mention.param); });
}

/// An input that a later trial lacks is better named now than in the night.
Result<void> checkPaths(const Plan &first, const Sweep &sweep)
{
    const QStringList varied = sweep.variedParams();
    const auto varies = [&](const auto &path) { return mentionsAny(path.from + path.to, varied); };
    if (std::ranges::none_of(first.spec.io.inputs, varies) &&
        std::ranges::none_of(first.spec.io.outputs, varies))
        return {};
    for (const Trial &trial : sweep.trials)
        SORTIE_TRY(makeRequest(first.spec, first.folder(), trial.params));
    return {};
}

QStringList warningsFor(const Plan &first)
{
    QStringList warnings;
    const secrets::JobSecrets known(first.specPath);
    for (const QString &name : first.spec.secrets) {
        if (qEnvironmentVariableIsSet(qPrintable(name)) &&
            known.find(name)->source == secrets::JobSecret::Source::Variable)
            warnings.append(
                Tr::tr(
                    "The secret %1 comes from a variable, which a supervisor that was started elsewhere lacks. "
                    "\"sortie secret set %1\" saves it for all trials.")
                    .arg(name));
    }
    return warnings;
}

/// The supervisor has nobody to ask for a password.
Result<void> checkUnattended(const TargetId &target, qsizetype nodes, const std::stop_token &stop)
{
    SORTIE_LET(unattended, targets::openContext(nullptr));
    SORTIE_LET(hosts, unattended->target(target)->hosts());
    for (const QString &host : hosts.mid(0, nodes)) {
        if (const auto link = unattended->connect(host, jobs::Asking::Never, stop); !link)
            return makeError(link.error().code,
                             Tr::tr("A sweep must reach %1 without asking you anything.").arg(host) + ' ' +
                                 link.error().message,
                             toQt(link.error().detail));
    }
    return {};
}

} // namespace

QString describeTrial(const Sweep &sweep, const Trial &trial)
{
    QStringList pairs;
    for (const QString &name : sweep.variedParams())
        pairs.append(name + '=' + trial.params[name]);
    return pairs.join(' ');
}

QString summaryOf(const Sweep &sweep)
{
    const int count = int(sweep.trials.size());
    const QString parallel = QString::number(sweep.parallel);
    return sweep.search.randomTrials > 0
               ? Tr::tr("%n random trial(s) with seed %1, %2 at a time.", nullptr, count)
                     .arg(QString::number(sweep.search.seed), parallel)
               : Tr::tr("A grid of %n trial(s), %1 at a time.", nullptr, count).arg(parallel);
}

Result<Sweep> planSweep(const spec::LoadedSpec &loaded, const SweepSettings &settings)
{
    SORTIE_LET(combinations, expandSearch(loaded.spec.params, settings.search));
    Sweep sweep{settings};
    sweep.name = loaded.spec.project.name;
    sweep.specPath = loaded.path;
    sweep.parallel = std::clamp(settings.parallel, 1, int(combinations.size()));
    sweep.trialCap = loaded.spec.job.budget;
    sweep.budget = settings.budget > 0 ? settings.budget : loaded.spec.job.budget;
    for (const spec::ParamValues &params : std::as_const(combinations))
        sweep.trials.append({params});
    return sweep;
}

Result<Plan> planFirstTrial(const spec::LoadedSpec &loaded, const Sweep &sweep, const std::stop_token &stop)
{
    SORTIE_LET(plan, makePlan(loaded, sweep.trials.first().params, stop));
    SORTIE_TRY(checkPaths(plan, sweep));
    plan.spec.job.budget = nextTrialBudget(sweep).value_or(sweep.budget);
    plan.warnings += warningsFor(plan);
    return std::move(plan);
}

QStringList termsOf(const Sweep &sweep, const std::optional<CostEstimate> &estimate)
{
    QStringList terms{Tr::tr(
        "This computer starts each trial, so it must stay on until the last has started. Sortie may be closed.")};
    if (!estimate)
        return terms;
    terms.append(Tr::tr("The bill is for one trial. With %1 at a time, the sweep costs up to %2 an hour.")
                     .arg(QString::number(sweep.parallel),
                          formatDollars(estimate->highestPrice * estimate->machines * sweep.parallel)));
    terms.append(
        sweep.budget > 0
            ? Tr::tr(
                  "All trials share the budget of %1. A machine's idle time before its autostop comes on top.")
                  .arg(formatDollars(sweep.budget))
            : Tr::tr("The sweep has no budget: all %1 trials run, whatever they cost.")
                  .arg(sweep.trials.size()));
    return terms;
}

Result<Sweep> startSweep(jobs::Context &context, Sweep sweep, const Plan &first, const QString &target,
                         const std::stop_token &stop)
{
    SORTIE_TRY(findSecrets(first));
    SORTIE_LET(id, context.parse(target));
    SORTIE_TRY(context.target(id)->placement());
    const qsizetype nodes = std::ssize(nodesOf(first, exampleId, target));
    SORTIE_TRY(checkUnattended(id, nodes, stop));
    sweep.id = newJobId();
    sweep.target = target;
    sweep.targetKind = id.kind;
    sweep.specPath = first.specPath;
    sweep.createdAt = unixTime();
    sweep.consent = first.consent;
    sweep.trialPrice = first.consent.hourlyPrice * double(nodes);
    if (!nextTrialBudget(sweep))
        return makeError(
            ErrorCode::BadInput,
            Tr::tr("A budget of %1 would be spent before a machine has booted. Give at least %2.")
                .arg(formatDollars(sweep.budget), formatDollars(smallestTrialBudget(sweep) + 0.005)));

    Result<void> kept = saveSnapshot(first, sweepFolder(sweep.id));
    if (kept)
        kept = stop.stop_requested() ? cancelledError() : Sweeps(context.store()).put(sweep.id, sweep);
    if (!kept) {
        removeTree(sweepFolder(sweep.id).toStdString());
        return kept.error();
    }
    ensureSupervisor();
    rememberLaunch(first, stop);
    return sweep;
}

Result<void> cancelSweep(jobs::Context &context, const QString &id, const std::stop_token &stop)
{
    SORTIE_LET(sweep, changeSweep(context.store(), id, [](Sweep &stored) {
                   if (!stored.isFinished())
                       stored.state = Sweep::State::Cancelling;
               }));
    if (sweep.isFinished())
        return {};
    ensureSupervisor();
    // The supervisor does the same, but only this process can ask for a password, and tell of a failure.
    for (const Trial &trial : std::as_const(sweep.trials)) {
        if (!trial.isLive())
            continue;
        SORTIE_LET(job, context.store().findJob(trial.job));
        if (job)
            SORTIE_TRY(jobs::cancel(context, *job, stop));
    }
    return {};
}

Result<Sweep> rankSweepBy(const store::Store &store, const QString &id, const Criterion &criterion)
{
    return changeSweep(store, id, [&](Sweep &sweep) { sweep.criterion = criterion; });
}

Result<void> removeSweep(jobs::Context &context, const QString &id, bool evenIfUnreachable,
                         const std::stop_token &stop)
{
    SORTIE_LET(sweep, loadSweep(context.store(), id));
    if (!sweep.isFinished() && !(evenIfUnreachable && sweep.state == Sweep::State::Cancelling))
        return makeError(ErrorCode::Busy,
                         Tr::tr("Sweep %1 is still running. Cancel it first.").arg(sweep.id));
    SORTIE_LET(all, context.store().jobs());
    for (const store::Job &job : std::as_const(all)) {
        if (toQt(job.request.sweep) == sweep.id && !job.isFollower())
            SORTIE_TRY(jobs::remove(context, job, evenIfUnreachable, stop));
    }
    removeTree(sweepFolder(sweep.id).toStdString());
    return Sweeps(context.store()).remove(sweep.id);
}

} // namespace sortie::core
