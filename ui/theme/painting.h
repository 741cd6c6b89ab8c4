#pragma once

#include "theme/theme.h"

class QPainter;
class QRectF;

namespace sortie::theme {

/// A rounded box whose one-pixel outline lies inside `rect`. Either colour may be transparent.
void drawBox(QPainter *painter, const QRectF &rect, const QColor &fill,
             const QColor &outline = Qt::transparent, double radius = cornerRadius);

/// Sets the font and the pen for the text that is drawn next.
void setTextStyle(QPainter *painter, Text role, Color ink);

} // namespace sortie::theme
