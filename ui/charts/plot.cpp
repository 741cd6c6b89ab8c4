#include "charts/plot.h"

#include "theme/theme.h"

#include <QFontMetricsF>

#include <cmath>

namespace sortie::ui {

using metrics::Axis;

namespace {

constexpr std::size_t maxSupersededShown = 4;
/// Keeps differences of values finite.
constexpr double largestValue = 1e300;

/// Gives a single value, or values too close to tell apart, some room.
Range widened(Range range, double room)
{
    const double size = std::max(std::abs(range.from), std::abs(range.to));
    if (range.size() > std::max(size * 1e-12, 1e-300))
        return range;
    room = std::max(room, size * 1e-9);
    return {range.from - room, range.to + room};
}

/// Moves an end of a segment in to `x`, as painting a line of a billion pixels takes a while.
void cutAt(double x, QPointF &end, const QPointF &inner)
{
    end = {x, inner.y() + (end.y() - inner.y()) * (x - inner.x()) / (end.x() - inner.x())};
}

} // namespace

Plot::Plot(const CurveGroup &group, const PlotOptions &options, const Zoom &zoom, const QRectF &card)
    : title(group.title), goal(group.goal), options(options), card(card)
{
    const auto lacksTimes = [](const Curve &curve) { return curve.series->points().back().time == 0; };
    if (std::ranges::any_of(group.curves, lacksTimes))
        this->options.axis = Axis::Step;
    const Axis axis = this->options.axis;
    for (const Curve &curve : group.curves)
        curves.append({curve, axis == Axis::Time ? curve.store->startTime() : 0});
    fitExtent();
    x = zoom.x.value_or(extent);

    const QFontMetricsF caption(theme::font(theme::Text::Caption));
    area = card.adjusted(theme::space::medium, 2 * caption.height() + theme::space::page + theme::space::tiny,
                         -theme::space::large, -caption.height() - theme::space::medium);
    // The values decide the labels and the labels the width, so a first, coarse pass finds their range.
    traceCurves(1);
    fitValues();
    y = zoom.y.value_or(y);

    const int rows = std::clamp(int(area.height() / 19), 3, 9);
    yTicks = this->options.isLog ? logTicks(y, rows) : linearTicks(y, rows);
    double labelWidth = caption.horizontalAdvance("0.0");
    for (const Tick &tick : yTicks)
        labelWidth = std::max(labelWidth, caption.horizontalAdvance(tick.label));
    area.setLeft(area.left() + labelWidth + theme::space::small);
    area = area.toRect();
    traceCurves(std::max(int(area.width()), 1));
    const int columns = std::clamp(int(area.width() / (axis == Axis::Time ? 56 : 44)), 2, 12);
    xTicks = axis == Axis::Time ? timeTicks(x, columns) : linearTicks(x, columns, x.size() >= 2);
}

void Plot::traceCurves(int columns)
{
    for (PlottedCurve &plotted : curves) {
        const metrics::Series &series = *plotted.curve.series;
        const metrics::Window window{options.axis, x.from + plotted.origin, x.to + plotted.origin, columns,
                                     options.smoothing};
        plotted.envelope = envelopeOf(series, series.current(), window);
        plotted.superseded.clear();
        const std::span earlier(series.superseded());
        for (const metrics::Span &span : earlier.last(std::min(earlier.size(), maxSupersededShown)))
            plotted.superseded.append(envelopeOf(series, {&span, 1}, window));
        if (const metrics::Summary all = series.summarize(); plotted.curve.marksBest && all.low < all.high)
            plotted.best = goal == metrics::Goal::Lowest ? all.lowIndex : all.highIndex;
    }
}

void Plot::fitExtent()
{
    extent = {largestValue, -largestValue};
    for (const PlottedCurve &plotted : curves) {
        const metrics::Series &series = *plotted.curve.series;
        const auto at = [&](std::size_t index) {
            return std::clamp(series.position(index, options.axis) - plotted.origin, -largestValue,
                              largestValue);
        };
        extent.from = std::min(extent.from, at(series.current().front().begin));
        extent.to = std::max(extent.to, at(series.current().back().end - 1));
    }
    extent = curves.isEmpty() ? Range() : widened(extent, 1);
}

void Plot::fitValues()
{
    metrics::Summary values;
    for (const PlottedCurve &plotted : curves) {
        values.add(plotted.envelope.visible);
        // Between two points there is still the line that joins them.
        for (const metrics::Vertex &vertex : plotted.envelope.line) {
            if (plotted.envelope.visible.finite < 2)
                values.add(vertex.y, 0);
        }
    }
    options.isLog = options.isLog && values.high > 0 && values.low >= 0;
    if (values.finite == 0)
        return;
    y = options.isLog ? Range{std::log10(values.lowestPositive), std::log10(values.high)}
                      : Range{std::clamp(values.low, -largestValue, largestValue),
                              std::clamp(values.high, -largestValue, largestValue)};
    y = widened(y, options.isLog || std::abs(y.to) < 1e-290 ? 1 : std::abs(y.to) / 2);
    y = {y.at(-0.07), y.at(1.07)};
}

double Plot::xPixel(double position) const
{
    return area.left() + std::clamp(x.shareOf(position), -1e12, 1e12) * area.width();
}

double Plot::yPixel(double value) const
{
    // A log scale has no place for zero, which rests on the floor.
    const double share = !options.isLog ? y.shareOf(value) : value > 0 ? y.shareOf(std::log10(value)) : 0;
    return area.bottom() - std::clamp(share, -50.0, 50.0) * area.height();
}

QPointF Plot::pixelOf(const PlottedCurve &curve, metrics::Vertex vertex) const
{
    return {xPixel(vertex.x - curve.origin), yPixel(vertex.y)};
}

QPointF Plot::pixelOf(const PlottedCurve &curve, std::size_t index) const
{
    const metrics::Series &series = *curve.curve.series;
    return pixelOf(curve,
                   metrics::Vertex{series.position(index, options.axis), series.points()[index].value});
}

QPolygonF Plot::pixelsOf(const PlottedCurve &curve, const std::vector<metrics::Vertex> &line) const
{
    QPolygonF pixels;
    pixels.reserve(qsizetype(line.size()));
    for (const metrics::Vertex &vertex : line)
        pixels.append(pixelOf(curve, vertex));
    if (pixels.size() < 2)
        return {};
    if (pixels.first().x() < area.left() - 1)
        cutAt(area.left() - 1, pixels.first(), pixels[1]);
    if (pixels.last().x() > area.right() + 1)
        cutAt(area.right() + 1, pixels.last(), pixels[pixels.size() - 2]);
    return pixels;
}

} // namespace sortie::ui
