#pragma once

#include "metrics/names.h"
#include "metrics/store.h"

#include <QList>
#include <QString>

namespace sortie::ui {

struct Curve {
    const metrics::Series *series = nullptr;
    const metrics::Store *store = nullptr;
    QString label;    ///< What tells it from the chart's other curves of the same run: "train", "val".
    QString runLabel; ///< Empty unless runs are overlaid.
    int color = 0;
    bool isDashed = false;
    bool marksBest = false;
};

/// The curves that share a chart.
struct CurveGroup {
    QString title;
    metrics::Goal goal = metrics::Goal::None;
    QList<Curve> curves;
};

struct LabelledStore {
    QString label;
    const metrics::Store *store = nullptr;
};

/// Puts training and validation together. Losses come first, then scores, then the rest. Only charts with a
/// name that contains `filter` are kept.
QList<CurveGroup> groupCurves(const QList<LabelledStore> &runs, const QString &filter);

} // namespace sortie::ui
