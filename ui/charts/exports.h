#pragma once

#include "base/result.h"
#include "charts/run.h"

#include <QList>

class QImage;

namespace sortie::ui {

/// Writes run, series, step, time and value for every point of the series whose names contain `filter`. It
/// reads the runs afresh, and so may run on any thread.
Result<void> exportRuns(const QList<CurvesRun> &runs, const QString &filter, const QString &path);

Result<void> exportImage(const QImage &image, const QString &path);

} // namespace sortie::ui
