#include "project/welcomeart.h"

#include "support/text.h"
#include "theme/painting.h"

#include <QPainter>
#include <QPainterPath>

#include <cmath>

namespace sortie::ui {
namespace {

using theme::Color;

constexpr QSizeF canvas(420, 270);

void drawPanel(QPainter &painter, const QRectF &panel, const QColor &fill)
{
    for (int spread = 1; spread <= 6; ++spread)
        theme::drawBox(&painter, panel.adjusted(-spread, 3 - spread, spread, 3 + spread), QColor(0, 0, 0, 4),
                       Qt::transparent, 10 + spread);
    theme::drawBox(&painter, panel, fill, theme::color(Color::Border), 10);
}

void drawLossCurve(QPainter &painter, const QRectF &panel)
{
    drawPanel(painter, panel, theme::color(Color::Surface));
    painter.setPen(theme::color(Color::Muted));
    painter.drawText(panel.adjusted(14, 10, 0, 0), Tr::tr("Loss"));
    const QRectF plot = panel.adjusted(14, 36, -16, -16);
    painter.setPen(QPen(theme::color(Color::Border), 1, Qt::DotLine));
    for (int line = 0; line < 4; ++line)
        painter.drawLine(QLineF(plot.topLeft(), plot.topRight()).translated(0, plot.height() * line / 3));

    QPainterPath curve(plot.topLeft());
    constexpr int steps = 40;
    for (int step = 1; step <= steps; ++step) {
        const double x = double(step) / steps;
        const double loss = 0.1 + 0.9 * std::exp(-4.2 * x) + 0.03 * std::sin(step * 1.7) * (1.1 - x);
        curve.lineTo(plot.left() + x * plot.width(), plot.bottom() - loss * plot.height());
    }
    QPainterPath area = curve;
    area.lineTo(plot.bottomRight());
    area.lineTo(plot.bottomLeft());
    QColor wash = theme::color(Color::Accent);
    wash.setAlphaF(0.12F);
    painter.fillPath(area, wash);
    painter.strokePath(curve,
                       QPen(theme::color(Color::Accent), 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
}

void drawFound(QPainter &painter, const QPainterPath &shape, const QString &name, int series)
{
    QColor color = theme::seriesColor(series);
    const QRectF box = shape.boundingRect().adjusted(-4, -4, 4, 4);
    const QRectF tag(box.left() - 0.75, box.top() - 16, painter.fontMetrics().horizontalAdvance(name) + 10,
                     16);
    painter.setPen(QPen(color, 1.5));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(box);
    painter.fillRect(tag, color);
    painter.setPen(theme::color(Color::OnAccent));
    painter.drawText(tag, Qt::AlignCenter, name);
    color.setAlphaF(0.55F);
    painter.fillPath(shape, color);
}

void drawImage(QPainter &painter, const QRectF &panel)
{
    drawPanel(painter, panel, theme::color(Color::Window));
    painter.translate(panel.topLeft());
    QPainterPath circle;
    circle.addEllipse(QRectF(24, 38, 58, 58));
    QPainterPath triangle;
    triangle.addPolygon(QPolygonF({{160, 48}, {196, 110}, {124, 110}}));
    QPainterPath square;
    square.addRect(QRectF(62, 130, 42, 42));
    drawFound(painter, circle, Tr::tr("circle"), 1);
    drawFound(painter, triangle, Tr::tr("triangle"), 2);
    drawFound(painter, square, Tr::tr("square"), 4);
}

} // namespace

WelcomeArt::WelcomeArt(QWidget *parent) : QWidget(parent)
{
    setMinimumSize((canvas * 0.8).toSize());
    setMaximumSize((canvas * 1.1).toSize());
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void WelcomeArt::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const double scale = std::min(width() / canvas.width(), height() / canvas.height());
    painter.translate(QRectF(rect()).center());
    painter.scale(scale, scale);
    painter.translate(-canvas.width() / 2, -canvas.height() / 2);
    QFont label = theme::font(theme::Text::Strong);
    label.setPixelSize(11);
    painter.setFont(label);
    drawLossCurve(painter, {10, 10, 236, 160});
    drawImage(painter, {190, 66, 220, 192});
}

} // namespace sortie::ui
