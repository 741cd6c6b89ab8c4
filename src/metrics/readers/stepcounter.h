#pragma once

#include "metrics/batch.h"
#include "metrics/text.h"

namespace sortie::metrics {

/// Numbers rows that have no step. Each name counts from 0, but names in one row share the highest count, so
/// that a validation loss lines up with the training loss that it was logged with.
class StepCounter {
public:
    /// `step` is the least that the row can have.
    template <typename Row, typename NameOf>
    double next(const Row &row, NameOf nameOf, double step = 0)
    {
        for (const auto &cell : row) {
            if (const auto found = m_counts.find(std::invoke(nameOf, cell)); found != m_counts.end())
                step = std::max(step, found->second);
        }
        for (const auto &cell : row) {
            if (m_counts.size() < maxSeries || m_counts.contains(std::invoke(nameOf, cell)))
                m_counts[std::invoke(nameOf, cell)] = step + 1;
        }
        return step;
    }

private:
    TextMap<double> m_counts;
};

} // namespace sortie::metrics
