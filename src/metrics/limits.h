#pragma once

#include "base/phrase.h"

/// What is said when a run has more than is kept. Unlike a damaged line, that is a warning of the job itself.
namespace sortie::metrics {

inline Message seriesLimitWarning()
{
    return phrase("The run has more than the limit of 10,000 series; the rest are left out.");
}

inline Message pointLimitWarning()
{
    return phrase("The run has more than the limit of 100 million points; the rest are left out.");
}

inline Message fileLimitWarning()
{
    return phrase(
        "The run has more logs or folders than are searched for curves, so some may be missing. The "
        "limits are 4,000 logs and 20,000 folders.");
}

inline bool isLimitWarning(const Message &warning)
{
    return warning == seriesLimitWarning() || warning == pointLimitWarning() || warning == fileLimitWarning();
}

} // namespace sortie::metrics
