#include "cli/metricsreport.h"

#include "cli/output.h"
#include "metrics/store.h"
#include "support/text.h"

namespace sortie::cli {

void printMetrics(const metrics::Store &store, bool asJson)
{
    printWarnings(store.warnings());
    if (asJson) {
        printBytes(metrics::toJson(store));
        return;
    }
    QList<QStringList> rows;
    for (const metrics::Series &series : store.series()) {
        const metrics::Summary summary = series.summarize();
        const auto extreme = [&](double value) { return summary.finite > 0 ? QString::number(value) : "-"; };
        const metrics::Point &last = series.points().back();
        rows.append({toQt(series.name()), QString::number(series.points().size()),
                     QString::number(last.step, 'g', 15), QString::number(last.value), extreme(summary.low),
                     extreme(summary.high)});
    }
    printTable(
        {Tr::tr("SERIES"), Tr::tr("POINTS"), Tr::tr("STEP"), Tr::tr("LAST"), Tr::tr("MIN"), Tr::tr("MAX")},
        rows);
}

} // namespace sortie::cli
