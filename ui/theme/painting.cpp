#include "theme/painting.h"

#include <QPainter>

namespace sortie::theme {

void drawBox(QPainter *painter, const QRectF &rect, const QColor &fill, const QColor &outline, double radius)
{
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(outline.alpha() == 0 ? fill : outline);
    painter->setBrush(fill);
    painter->drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
    painter->restore();
}

void setTextStyle(QPainter *painter, Text role, Color ink)
{
    painter->setFont(font(role));
    painter->setPen(color(ink));
}

} // namespace sortie::theme
