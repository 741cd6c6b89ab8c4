#pragma once

#include "workflows/sweeps/sweep.h"

namespace sortie::core {

/// What the next trial may cost: the money that is neither spent nor promised to a live trial, split between
/// the trials that can start now. So all of them together never pass the sweep's budget, and what one leaves
/// goes to later ones. 0 for no cap; absent if no trial can start, for want of a free place or of money.
std::optional<double> nextTrialBudget(const Sweep &sweep);

/// A trial is not started with less.
double smallestTrialBudget(const Sweep &sweep);

} // namespace sortie::core
