#pragma once

namespace sortie::metrics {
class Store;
}

namespace sortie::cli {

/// Prints a run's warnings, then its curves: every point as JSON, or else a table with a row for each curve.
void printMetrics(const metrics::Store &store, bool asJson);

} // namespace sortie::cli
