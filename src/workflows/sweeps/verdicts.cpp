#include "workflows/sweeps/verdicts.h"

#include "support/text.h"
#include "targets/cloud/machinewording.h"
#include "workflows/sweeps/budget.h"

namespace sortie::core {

using protocol::JobState;

namespace {

constexpr int mostPaidFailures = 5;

bool neverRan(const Trial &trial, const protocol::JobStatus &status)
{
    // An agent ends with its client, which may have been killed between a job's folder and its runner.
    if (status.reason == EndReason::AgentKilled)
        return status.folder.empty() && status.steps.empty() && trial.launches < 3;
    return status.startedAt == 0 && status.reason.is(Reason::OfLaunch);
}

/// A fault in the code fails every trial, and on rented machines each would be paid for.
bool isHopeless(const Sweep &sweep)
{
    const Tally tally = tallyOf(sweep);
    return sweep.trialPrice > 0 && tally.succeeded == 0 && tally.failed >= mostPaidFailures;
}

std::pair<Reason, Message> reasonForEnd(const Sweep &sweep)
{
    const Tally tally = tallyOf(sweep);
    if (sweep.state == Sweep::State::Cancelling)
        return {EndReason::Cancelled, Tr::tr("The sweep was cancelled.")};
    if (!sweep.reason.empty())
        return {sweep.reason, sweep.message};
    if (tally.waiting > 0 && !isHopeless(sweep))
        return {EndReason::Budget,
                Tr::tr("What is left of the budget of %1 is too little for a trial, so %2 of %3 did not run.")
                    .arg(formatDollars(sweep.budget), QString::number(tally.waiting),
                         QString::number(sweep.trials.size()))};
    if (tally.succeeded == 0)
        return {EndReason::TrialsFailed,
                tally.waiting > 0
                    ? Tr::tr("The first %1 trials failed, so no more were paid for. Their logs say why.")
                          .arg(tally.failed)
                    : Tr::tr("No trial succeeded. Their logs say why.")};
    return {};
}

} // namespace

void settle(Sweep &sweep, int index, const store::Job *job)
{
    Trial &trial = sweep.trials[index];
    // Nobody knows what a deleted job cost, so the budget counts the most that it could have.
    trial.spent += job ? job->cost() : trial.isRecorded && sweep.trialPrice > 0 ? trial.budget : 0;
    if (job ? neverRan(trial, job->status) : !trial.isRecorded) {
        trial.job.clear();
        trial.isRecorded = false;
    } else {
        trial.outcome = job ? job->status.state : JobState::Cancelled;
    }
}

void passOn(Trial &trial, const store::Job &preempted, const QString &next)
{
    trial.job = next;
    trial.spent += preempted.cost();
    trial.budget = std::max(0.0, trial.budget - preempted.cost());
}

bool wantsMoreTrials(const Sweep &sweep)
{
    return sweep.state == Sweep::State::Running && sweep.reason.empty() && !isHopeless(sweep) &&
           nextTrialBudget(sweep);
}

bool isOver(const Sweep &sweep)
{
    return tallyOf(sweep).live == 0 && !wantsMoreTrials(sweep);
}

void conclude(Sweep &sweep)
{
    using enum Sweep::State;
    std::tie(sweep.reason, sweep.message) = reasonForEnd(sweep);
    const bool hasFailed = tallyOf(sweep).succeeded == 0 || sweep.reason == EndReason::LaunchFailed;
    sweep.state = sweep.state == Cancelling ? Cancelled : hasFailed ? Failed : Succeeded;
    sweep.endedAt = unixTime();
}

} // namespace sortie::core
