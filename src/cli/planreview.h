#pragma once

#include "cli/command.h"
#include "plan/plan.h"

namespace sortie::cli {

Option gpusOption();
/// The spec that the arguments name, with their --gpus.
Result<spec::LoadedSpec> loadSpecToLaunch(const Arguments &arguments);

/// Prints what a launch will send and run, and what it keeps on this computer. `isFirstTrial` is for a sweep.
void printPlan(const core::Plan &plan, bool isFirstTrial = false);

/// Says which files differ from the project's last launch, if it had one.
void printChanges(const core::Plan &plan);

} // namespace sortie::cli
