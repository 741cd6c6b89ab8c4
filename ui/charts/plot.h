#pragma once

#include "charts/grouping.h"
#include "charts/scale.h"
#include "metrics/envelope.h"

#include <QPolygonF>

namespace sortie::ui {

/// The toolbar's choices, which hold for every chart.
struct PlotOptions {
    double smoothing = 0;
    bool isLog = false;
    metrics::Axis axis = metrics::Axis::Step;
};

/// The part of a chart that the user has picked. An axis without a range fits the data.
struct Zoom {
    std::optional<Range> x;
    std::optional<Range> y;
};

struct PlottedCurve {
    Curve curve;
    double origin = 0; ///< Subtracted from positions: times count from the start of their run.
    metrics::Envelope envelope;
    QList<metrics::Envelope> superseded;
    std::optional<std::size_t> best;
};

/// One chart laid out in a rectangle: all that painting it, and pointing at it, need.
struct Plot {
    Plot() = default;
    Plot(const CurveGroup &group, const PlotOptions &options, const Zoom &zoom, const QRectF &card);

    [[nodiscard]] double xPixel(double position) const;
    [[nodiscard]] double yPixel(double value) const;
    [[nodiscard]] QPointF pixelOf(const PlottedCurve &curve, metrics::Vertex vertex) const;
    [[nodiscard]] QPointF pixelOf(const PlottedCurve &curve, std::size_t index) const;
    [[nodiscard]] QPolygonF pixelsOf(const PlottedCurve &curve,
                                     const std::vector<metrics::Vertex> &line) const;

    QString title;
    metrics::Goal goal = metrics::Goal::None;
    PlotOptions options; ///< As far as they can be honoured: values below zero have no log scale.
    QRectF card;
    QRectF area;
    Range extent; ///< Of all the data along x.
    Range x;
    Range y; ///< In powers of ten on a log scale.
    QList<Tick> xTicks;
    QList<Tick> yTicks;
    QList<PlottedCurve> curves;

private:
    void fitExtent();
    void traceCurves(int columns);
    void fitValues();
};

} // namespace sortie::ui
