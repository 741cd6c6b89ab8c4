#pragma once

#include "workflows/sweeps/sweep.h"

#include <mutex>

namespace sortie::core {

struct Standing {
    int trial = 0;              ///< Its index in the sweep.
    std::optional<double> best; ///< Absent where the metric has no finite value.
    std::optional<double> last; ///< May be NaN.
};

struct Ranking {
    QStringList metrics; ///< All that any trial has logged.
    Criterion criterion; ///< Completed as far as the metrics' names tell.
    /// Every trial, by the best value that it reached. Those with none follow in their own order.
    QList<Standing> standings;

    /// The metric's name does not tell which way is better, so no trial is ranked until the user says.
    [[nodiscard]] bool needsGoal() const
    {
        return !criterion.metric.isEmpty() && criterion.goal == metrics::Goal::None;
    }
};

/// The question to put to the user for such a metric.
QString goalQuestion(const QString &metric);

/// Ranks trials by this computer's copies of their curves, of which it reads only what is new.
/// Thread-safe.
class Ranker {
public:
    Ranking rank(const Sweep &sweep, const Criterion &wanted);

private:
    struct MetricSummary {
        double low = 0;
        double high = 0;
        double last = 0;
    };
    struct Curves;
    struct Journal {
        std::uint64_t size = 0;
        std::shared_ptr<Curves> curves; ///< Kept while the trial is live.
        QMap<QString, MetricSummary> summaries;
    };

    QMap<QString, MetricSummary> summariesOf(const Trial &trial);

    std::mutex m_mutex;
    QHash<QString, Journal> m_journals;
};

} // namespace sortie::core
