#pragma once

#include "theme/theme.h"
#include "workflows/tracking/tracker.h"

/// How a job is put into words and colours, the same wherever it shows.
namespace sortie::ui {

QString stateName(const core::TrackedJob &job);
theme::Color stateColor(const core::TrackedJob &job);
QString stepName(const std::string &step);

/// From 0 to 1, of the transfer or else of the training; negative where it is not known.
double progressOf(const core::TrackedJob &job);
/// "Uploading 12 MB of 80 MB", "45% · 3 min left", "2 min 5 s".
QString activityOf(const core::TrackedJob &job);
/// "14:05" for today, else the date.
QString launchTime(const core::TrackedJob &job);
QString targetName(const QString &target);
/// "epochs=10  lr=0.01"
QString parametersOf(const core::TrackedJob &job);

} // namespace sortie::ui
