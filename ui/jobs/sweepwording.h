#pragma once

#include "theme/theme.h"
#include "workflows/sweeps/sweep.h"
#include "workflows/tracking/tracker.h"

/// How a sweep is put into words and colours, the same wherever it shows.
namespace sortie::ui {

/// The nearest state of a job.
protocol::JobState jobStateOf(const app::Sweep &sweep);
QString stateName(const app::Sweep &sweep);
theme::Color stateColor(const app::Sweep &sweep);

/// "lr=0.01,0.1  batch=8..64:log"
QString searchOf(const app::Sweep &sweep);
/// With what the live trials have cost so far.
double costOf(const app::Sweep &sweep, const app::Tracker &tracker);

} // namespace sortie::ui
