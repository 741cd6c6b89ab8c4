#pragma once

#include <QList>
#include <QString>

namespace sortie::ui {

struct Range {
    double from = 0;
    double to = 1;

    [[nodiscard]] double size() const { return to - from; }
    /// 0 at `from` and 1 at `to`.
    [[nodiscard]] double shareOf(double value) const { return (value - from) / size(); }
    [[nodiscard]] double at(double share) const { return from + share * size(); }
    bool operator==(const Range &) const = default;
};

struct Tick {
    double position = 0;
    QString label;
};

/// About `count` round values. `wholeOnly` is for steps, of which there are no halves.
QList<Tick> linearTicks(Range range, int count, bool wholeOnly = false);
/// The range and the positions are in powers of ten.
QList<Tick> logTicks(Range range, int count);
/// For seconds.
QList<Tick> timeTicks(Range range, int count);

/// Four significant digits, or "NaN" and "∞".
QString formatValue(double value);
QString formatStep(double step);

} // namespace sortie::ui
