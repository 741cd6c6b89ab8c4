#pragma once

#include "theme/theme.h"
#include "workflows/sweeps/sweep.h"
#include "workflows/tracking/tracker.h"

/// How a sweep is put into words and colours, the same wherever it shows.
namespace sortie::ui {

/// The nearest state of a job.
protocol::JobState jobStateOf(const core::Sweep &sweep);
QString stateName(const core::Sweep &sweep);
theme::Color stateColor(const core::Sweep &sweep);

/// "lr=0.01,0.1  batch=8..64:log"
QString searchOf(const core::Sweep &sweep);
/// With what the live trials have cost so far.
double costOf(const core::Sweep &sweep, const core::Tracker &tracker);

} // namespace sortie::ui
