#pragma once

#include "versions/checkpointname.h"
#include "versions/runlogs.h"

/// Where a checkpoint lies on its run's curves.
namespace sortie::versions {

/// The points of a curve as it stands, without those that a resumed run went over again.
std::vector<metrics::Point> pointsOf(const metrics::Series &series);

/// The curve's last value at that step or before it.
std::optional<double> valueAt(const metrics::Series &series, double step);

/// The step of a checkpoint whose name has an epoch, a step or a score, on the axis of the curve `measure`.
std::optional<double> stepByName(const QString &weights, const CheckpointName &name,
                                 const RunLogs::Curves &curves, const QString &measure);

} // namespace sortie::versions
