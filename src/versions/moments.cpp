#include "versions/moments.h"

#include "metrics/merit.h"

#include <cmath>

namespace sortie::versions {

using metrics::Point;
using metrics::Series;

namespace {

/// Lightning and Hugging Face count steps, and log the epoch as a curve.
std::optional<double> lastStepOfEpoch(const RunLogs::Curves &curves, double epoch)
{
    std::optional<double> step;
    if (const Series *epochs = curves.value("epoch", curves.value("train/epoch"))) {
        for (const Point &point : pointsOf(*epochs))
            step = point.value <= epoch ? point.step : step;
    }
    return step;
}

std::optional<double> stepByCount(const QString &weights, const CheckpointName &name,
                                  const RunLogs::Curves &curves, const std::vector<Point> &points)
{
    const double first = points.front().step;
    const double last = points.back().step;
    if (const auto step = name.epoch ? lastStepOfEpoch(curves, *name.epoch) : std::nullopt)
        return std::min(*step, name.step.value_or(*step));
    const bool countsEpochs = first <= 1 && last - first < double(points.size());
    if (name.step && !(name.epoch && countsEpochs))
        return name.step;
    const auto count = name.epoch ? name.epoch : name.number;
    if (!count)
        return std::nullopt;
    // Keras counts from 1 in the names of its files, and from 0 in its logs.
    if (isKerasFile(weights) && first == 0 && *count > 0)
        return *count - 1;
    if (*count >= first && (*count <= last + 1 || !name.epoch))
        return count;
    // The curve counts steps, and has a point for each epoch. Lightning's epochs start at 0.
    const double index = weights.endsWith(".ckpt") ? *count : std::max(0.0, *count - 1);
    return index < double(points.size()) ? std::optional(points[std::size_t(index)].step) : std::nullopt;
}

/// Of the points that round to the score in the name, the one nearest to where its number leads.
std::optional<double> stepByScore(const CheckpointName &name, const RunLogs::Curves &curves,
                                  std::optional<double> near)
{
    std::optional<double> found;
    for (const auto &[metric, digits] : name.scores.asKeyValueRange()) {
        const QStringList words = wordsIn(metric);
        const double tolerance = 0.5001 * std::pow(10, -double(digits.section('.', 1).size()));
        const double score = digits.toDouble();
        for (const auto &[curveName, series] : curves.asKeyValueRange()) {
            const QStringList own = wordsIn(curveName);
            if (own != words &&
                !(metrics::isHeldOut(curveName.toStdString()) &&
                  std::ranges::all_of(words, [&](const QString &word) { return own.contains(word); })))
                continue;
            for (const Point &point : pointsOf(*series)) {
                // With a number to go by, the score settles only whether it counts from 0 or from 1.
                const double distance = near ? std::abs(point.step - *near) : 0;
                if (std::abs(point.value - score) <= tolerance && distance <= 1 &&
                    (!found || (near && distance < std::abs(*found - *near))))
                    found = point.step;
            }
        }
    }
    return found;
}

} // namespace

std::vector<Point> pointsOf(const Series &series)
{
    std::vector<Point> points;
    for (const metrics::Span &span : series.current())
        points.insert(points.end(), series.points().begin() + std::ptrdiff_t(span.begin),
                      series.points().begin() + std::ptrdiff_t(span.end));
    return points;
}

std::optional<double> valueAt(const Series &series, double step)
{
    std::optional<double> value;
    for (const metrics::Span &span : series.current()) {
        if (const std::size_t end =
                series.lowerBound(span, metrics::Axis::Step, std::nextafter(step, qInf()));
            end > span.begin)
            value = series.points()[end - 1].value;
    }
    return value;
}

std::optional<double> stepByName(const QString &weights, const CheckpointName &name,
                                 const RunLogs::Curves &curves, const QString &measure)
{
    const Series *series = curves.value(measure);
    if (!series)
        return std::nullopt;
    const auto counted = stepByCount(weights, name, curves, pointsOf(*series));
    const auto scored = stepByScore(name, curves, counted);
    return scored ? scored : counted;
}

} // namespace sortie::versions
