#pragma once

#include "theme/theme.h"

class QPainter;
class QRectF;

namespace sortie::theme {

/// A rounded box whose one-pixel outline lies inside `rect`. Either colour may be transparent.
void drawBox(QPainter *painter, const QRectF &rect, const QColor &fill,
             const QColor &outline = Qt::transparent, double radius = cornerRadius);

} // namespace sortie::theme
