#pragma once

#include "base/message.h"

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace sortie::metrics {

inline constexpr std::size_t maxSeries = 10'000;
inline constexpr std::size_t maxPoints = 100'000'000;
inline constexpr std::size_t maxRecordBytes = std::size_t{16} << 20;
inline constexpr std::size_t maxNameBytes = 512;

struct Point {
    double step = 0; ///< Always finite.
    double value = 0;
    double time = 0; ///< Seconds since 1970, or 0 where the log does not say.
};

struct NamedPoints {
    std::string name;
    std::vector<Point> points;
};

/// What the logs of a run have gained.
struct Batch {
    /// All earlier points are withdrawn: they were read from the output, and a real log has appeared since.
    bool replacesEarlier = false;
    std::vector<NamedPoints> series;
    std::vector<Message> warnings;

    [[nodiscard]] bool empty() const { return !replacesEarlier && series.empty() && warnings.empty(); }
    /// The name of a training loss whose newest value here is NaN or infinite.
    [[nodiscard]] std::optional<std::string> divergedLoss() const;
};

using BatchSink = std::function<void(const Batch &)>;

} // namespace sortie::metrics
