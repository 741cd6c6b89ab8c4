#include "metrics/batch.h"

#include "metrics/names.h"

#include <cmath>

namespace sortie::metrics {

std::optional<std::string> Batch::divergedLoss() const
{
    for (const auto &[name, points] : series) {
        // Healthy YOLO runs report a NaN validation loss in their first epochs.
        if (!points.empty() && !std::isfinite(points.back().value) && isLoss(name) &&
            parseName(name).split == Split::Training)
            return name;
    }
    return std::nullopt;
}

} // namespace sortie::metrics
