#include "workflows/sweeps/budget.h"

#include <cmath>

namespace sortie::core {

double smallestTrialBudget(const Sweep &sweep)
{
    // A trial that is cut short is money lost. It needs what the cheapest whole one took or, until that is
    // known, time for its machine to boot.
    std::optional<double> cheapest;
    for (const Trial &trial : sweep.trials) {
        if (trial.outcome == protocol::JobState::Succeeded)
            cheapest = std::min(trial.spent, cheapest.value_or(trial.spent));
    }
    constexpr double bootHours = 5.0 / 60;
    const double needed = cheapest.value_or(sweep.trialPrice * bootHours);
    return sweep.trialCap > 0 ? std::min(needed, sweep.trialCap) : needed;
}

std::optional<double> nextTrialBudget(const Sweep &sweep)
{
    const Tally tally = tallyOf(sweep);
    double places = std::min(sweep.parallel - tally.live, tally.waiting);
    if (places < 1)
        return std::nullopt;
    if (sweep.budget <= 0)
        return sweep.trialCap;

    double left = sweep.budget - tally.spent;
    for (const Trial &trial : sweep.trials)
        left -= trial.isLive() ? trial.budget : 0;
    constexpr double roundingError = 1e-9;
    if (const double smallest = smallestTrialBudget(sweep); smallest > 0)
        places = std::min(places, std::floor(left / smallest + roundingError));
    if (left < roundingError || places < 1)
        return std::nullopt;
    return sweep.trialCap > 0 ? std::min(left / places, sweep.trialCap) : left / places;
}

} // namespace sortie::core
