#include "jobs/sweepwording.h"

#include "jobs/jobwording.h"
#include "support/text.h"

namespace sortie::ui {

using core::Sweep;
using protocol::JobState;

static core::TrackedJob inSameState(const Sweep &sweep)
{
    core::TrackedJob job;
    job.status.state = jobStateOf(sweep);
    job.cancelling = sweep.state == Sweep::State::Cancelling;
    return job;
}

JobState jobStateOf(const Sweep &sweep)
{
    switch (sweep.state) {
    case Sweep::State::Succeeded:
        return JobState::Succeeded;
    case Sweep::State::Failed:
        return JobState::Failed;
    case Sweep::State::Cancelled:
        return JobState::Cancelled;
    default:
        return JobState::Running;
    }
}

QString stateName(const Sweep &sweep)
{
    return stateName(inSameState(sweep));
}

theme::Color stateColor(const Sweep &sweep)
{
    return !sweep.isFinished() && !sweep.message.empty() ? theme::Color::Warning
                                                         : stateColor(inSameState(sweep));
}

QString searchOf(const Sweep &sweep)
{
    QStringList pairs;
    for (const QString &name : sweep.variedParams())
        pairs.append(name + '=' + sweep.search.values[name]);
    return pairs.join("  ");
}

double costOf(const Sweep &sweep, const core::Tracker &tracker)
{
    double cost = 0;
    for (const core::Trial &trial : sweep.trials) {
        const core::TrackedJob *job = trial.isLive() ? tracker.find(trial.job) : nullptr;
        cost += trial.spent + (job ? job->cost() : 0);
    }
    return cost;
}

} // namespace sortie::ui
