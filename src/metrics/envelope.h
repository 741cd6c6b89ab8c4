#pragma once

#include "metrics/series.h"

#include <span>

namespace sortie::metrics {

/// The stretch of the x axis that a chart shows.
struct Window {
    Axis axis = Axis::Step;
    double from = 0;
    double to = 1;
    int columns = 1;
    double smoothing = 0; ///< The weight of the past in an exponential average, below 1.
};

struct Vertex {
    double x = 0;
    double y = 0;
};

/// The lowest and highest value in one pixel column, so that spikes survive zooming out.
struct Column {
    double x = 0;
    double low = 0;
    double high = 0;
};

/// What there is to draw of a curve. Its size depends on the window's width, not on the number of points.
struct Envelope {
    /// The smoothed points, or each column's mean where they outnumber the columns. It runs on past the
    /// window.
    std::vector<Vertex> line;
    std::vector<Vertex> unsmoothed; ///< Where `line` is smoothed points.
    std::vector<Column> columns;    ///< Where `line` is means.
    std::vector<Vertex> isolated;   ///< Finite points with no finite neighbour.
    std::vector<double> nonFinite;  ///< Where there is a NaN or an infinity.
    Summary visible;
};

Envelope envelopeOf(const Series &series, std::span<const Span> spans, const Window &window);

/// The index of the current curve's point that is nearest to `position`.
std::size_t nearestPoint(const Series &series, Axis axis, double position);

} // namespace sortie::metrics
