#pragma once

#include "workflows/sweeps/ranking.h"

namespace sortie::cli {

/// The jobs of the trials that have not ended, by id.
using LiveJobs = QHash<QString, store::Job>;
store::Read<LiveJobs> liveJobsOf(const store::Store &store, const QList<core::Sweep> &sweeps);

/// Without its trials.
QJsonObject toJson(const LiveJobs &live, const core::Sweep &sweep);
void printSweeps(const LiveJobs &live, const QList<core::Sweep> &sweeps);
/// With its trials, best first.
void printSweep(const LiveJobs &live, const core::Sweep &sweep, const core::Ranking &ranking, bool asJson);

QJsonObject toJson(const spec::ParamValues &params);

} // namespace sortie::cli
