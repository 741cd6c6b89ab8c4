#pragma once

#include "versions/runlogs.h"
#include "versions/version.h"

namespace sortie::versions {

/// Sets the version's metrics to the curves' values where its weights were saved. Its files and packages must
/// be in place. `savedAt` is when the weights were written, by the clock of the curves' times; 0 if that is
/// unknown.
void takeScores(Version &version, RunLogs &run, double savedAt);

} // namespace sortie::versions
