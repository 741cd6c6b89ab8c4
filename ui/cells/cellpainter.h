#pragma once

#include "cells/cell.h"

#include <QFont>
#include <QRectF>

class QPainter;

namespace sortie::ui {

/// Draws lines of cells in the theme's fixed font and colours.
class CellPainter {
public:
    /// `leading` is added to the font's height: a log reads better with some, a terminal's boxes need none.
    explicit CellPainter(int leading);

    [[nodiscard]] QSizeF cellSize() const { return m_cell; }
    /// `origin` is the top left of column 0.
    [[nodiscard]] QRectF rectOf(QPointF origin, int from, int to) const;

    void paintBackgrounds(QPainter &painter, const CellLine &line, QPointF origin, int from, int to) const;
    void paintText(QPainter &painter, const CellLine &line, QPointF origin, int from, int to) const;

private:
    void setStyle(QPainter &painter, const CellStyle &style) const;

    QFont m_font;
    QSizeF m_cell;
    double m_baseline = 0;
};

} // namespace sortie::ui
