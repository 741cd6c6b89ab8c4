#pragma once

#include "base/result.h"

#include <QString>

#include <functional>
#include <optional>
#include <string_view>

namespace sortie::offers {

/// What became of the rows of one cloud's list.
struct RowCounts {
    qsizetype total = 0;
    qsizetype damaged = 0;  ///< Left out because they cannot be read.
    qsizetype unpriced = 0; ///< Left out because the price, or that of the host for a GPU, is unknown.
    QString firstDamage;    ///< "line 12: Price is not a number"
};

/// One sound row of a price list. Its views point into the list's text.
struct PriceRow {
    std::string_view instanceType;
    std::string_view gpu;
    std::string_view gpuInfo;
    std::string_view region;
    std::string_view zone;
    double gpuCount = 0;
    double vcpus = 0;
    double memoryGb = 0;
    std::optional<double> onDemand;
    std::optional<double> spot;
};

inline void keepLower(std::optional<double> &kept, std::optional<double> other)
{
    if (other && (!kept || *other < *kept))
        kept = other;
}

/// Hands over each row that is sound and has a price, and counts the others. `sellsGpusApart` allows rows
/// that have a GPU and no instance type.
Result<RowCounts> readPriceRows(std::string_view text, bool sellsGpusApart,
                                const std::function<void(const PriceRow &)> &take);

} // namespace sortie::offers
