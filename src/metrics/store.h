#pragma once

#include "base/result.h"
#include "metrics/series.h"
#include "metrics/text.h"

namespace sortie::metrics {

/// The curves of one run.
class Store {
public:
    /// Points past the limits are left out, with a warning.
    void add(const Batch &batch);

    /// In order of appearance. References last until a batch replaces the earlier points.
    [[nodiscard]] const std::deque<Series> &series() const { return m_series; }
    [[nodiscard]] const Series *find(std::string_view name) const;
    [[nodiscard]] const std::vector<Message> &warnings() const { return m_warnings; }
    [[nodiscard]] std::size_t pointCount() const { return m_pointCount; }
    /// The time of the earliest point, or 0 if the logs have no times.
    [[nodiscard]] double startTime() const { return m_startTime; }

private:
    void warn(const Message &warning);

    std::deque<Series> m_series;
    TextMap<std::size_t> m_indexes;
    std::vector<Message> m_warnings;
    std::size_t m_pointCount = 0;
    double m_startTime = 0;
};

/// Reads a job's metrics.bin, where a missing file means no points yet.
Result<Store> loadJournal(const std::string &path);
/// Reads a log file or a run folder, and fails if it holds no curves.
Result<Store> load(const std::string &path);

/// {"series": {NAME: [[step, value], ...]}}, with a line end.
std::string toJson(const Store &store);

} // namespace sortie::metrics
