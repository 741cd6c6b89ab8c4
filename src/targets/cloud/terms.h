#pragma once

#include "plan/placement.h"
#include "targets/cloud/machine.h"

/// The terms on which a launch rents a machine.
namespace sortie::core {

protocol::GuardPolicy policyFor(const Plan &plan, const rental::Machine &machine);

/// A machine with a name is one that is used again. `highestPrice` is that of the dearest fallback.
CostEstimate costEstimateFor(const Launch &launch, const rental::Machine &machine, double highestPrice);

/// Fails with NeedsConsent, naming what has not been agreed to.
Result<void> checkConsent(const CostEstimate &estimate, const Consent &consent);

} // namespace sortie::core
