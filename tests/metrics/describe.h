#pragma once

#include "metrics/store.h"

#include <QString>

namespace sortie::test {

/// "loss 1:0.5 2:0.25 | acc 1:0.9".
inline QString describe(const metrics::Store &store)
{
    std::string text;
    for (const metrics::Series &series : store.series()) {
        text += (text.empty() ? "" : " | ") + series.name();
        for (const metrics::Point &point : series.points()) {
            metrics::appendNumber(text += ' ', point.step);
            metrics::appendNumber(text += ':', point.value);
        }
    }
    return QString::fromStdString(text);
}

inline QString warningsOf(const metrics::Store &store)
{
    QString text;
    for (const Message &warning : store.warnings())
        text += QString::fromStdString(warning.english());
    return text;
}

} // namespace sortie::test
