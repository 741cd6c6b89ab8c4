#pragma once

#include "workflows/sweeps/ranking.h"

namespace sortie::cli {

/// Without its trials.
QJsonObject toJson(const store::Store &store, const app::Sweep &sweep);
void printSweeps(const store::Store &store, const QList<app::Sweep> &sweeps);
/// With its trials, best first.
void printSweep(const store::Store &store, const app::Sweep &sweep, const app::Ranking &ranking, bool asJson);

QJsonObject toJson(const spec::ParamValues &params);

} // namespace sortie::cli
