#pragma once

#include "charts/plot.h"

class QPainter;

/// What a chart has besides the lines that Qt Charts draws.
namespace sortie::ui {

/// The card, its title and legend, the axes, the envelopes and the earlier attempts.
void paintBelowLines(QPainter &painter, const Plot &plot);
/// Isolated, best and newest points, and the marks for values that are not finite.
void paintAboveLines(QPainter &painter, const Plot &plot);

struct Readout {
    struct Row {
        Curve curve;
        QString value;
        QPointF pixel;
    };
    double x = 0;
    QString heading;
    QList<Row> rows;
};

/// The points nearest to a pixel column.
Readout readoutAt(const Plot &plot, double xPixel);
void paintReadout(QPainter &painter, const Plot &plot, const Readout &readout);

} // namespace sortie::ui
