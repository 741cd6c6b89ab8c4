#include "models/outlines.h"

#include <QImage>
#include <QPainter>

namespace sortie::models {
namespace {

/// The part of a mask that holds something, unpacked.
class Bitmap {
public:
    explicit Bitmap(const detection::Mask &mask)
    {
        forEachSpan(mask, [&](int x, int top, int bottom) { m_bounds |= QRect(x, top, 1, bottom - top); });
        m_cells.resize(std::size_t(m_bounds.width()) * std::size_t(m_bounds.height()));
        forEachSpan(mask,
                    [&](int x, int top, int bottom) { std::fill_n(&at({x, top}), bottom - top, Inside); });
    }

    bool isInside(QPoint pixel) { return m_bounds.contains(pixel) && at(pixel) != Outside; }
    bool isTraced(QPoint pixel) { return at(pixel) == Traced; }

    /// Walks clockwise from the top left corner of `start`, whose top side must be on the edge, and keeps the
    /// corners.
    QPolygon trace(QPoint start)
    {
        QPolygon corners{start};
        QPoint heading(1, 0);
        for (QPoint point = start;;) {
            if (heading.x() == 1)
                at(point) = Traced;
            point += heading;
            const QPoint right(-heading.y(), heading.x());
            const auto isInsideAhead = [&](QPoint side) {
                const QPoint diagonal = heading + side;
                return isInside(point + QPoint(std::min(diagonal.x(), 0), std::min(diagonal.y(), 0)));
            };
            const QPoint next = isInsideAhead(-right) ? -right : isInsideAhead(right) ? heading : right;
            if (point == start && next.x() == 1)
                return corners;
            if (next != heading)
                corners.append(point);
            heading = next;
        }
    }

private:
    enum Cell : std::uint8_t { Outside, Inside, Traced };

    Cell &at(QPoint pixel)
    {
        const QPoint offset = pixel - m_bounds.topLeft();
        return m_cells[std::size_t(offset.x()) * std::size_t(m_bounds.height()) + std::size_t(offset.y())];
    }

    QRect m_bounds;
    std::vector<Cell> m_cells;
};

/// Twice the area, and negative for a hole.
qint64 signedArea(const QPolygon &corners)
{
    qint64 sum = 0;
    for (qsizetype i = 0; i < corners.size(); ++i) {
        const QPoint next = corners[(i + 1) % corners.size()];
        sum += qint64(corners[i].x()) * next.y() - qint64(next.x()) * corners[i].y();
    }
    return sum;
}

} // namespace

detection::Mask fillOutlines(const QList<QPolygonF> &outlines, QSize image)
{
    const QTransform toPixels = QTransform::fromScale(image.width(), image.height());
    QRect bounds;
    for (const QPolygonF &outline : outlines)
        bounds |= toPixels.mapRect(outline.boundingRect() & QRectF(0, 0, 1, 1)).toAlignedRect();
    QImage canvas(bounds.size(), QImage::Format_Alpha8);
    if (canvas.isNull())
        return detection::encodeMask({}, image.width(), image.height());
    canvas.fill(0);
    QPainter painter(&canvas);
    painter.translate(-bounds.topLeft());
    painter.setPen(Qt::NoPen);
    painter.setBrush(Qt::black);
    for (const QPolygonF &outline : outlines)
        painter.drawPolygon(toPixels.map(outline));
    return detection::encodeMask({canvas.constBits(), bounds.x(), bounds.y(), bounds.width(), bounds.height(),
                                  std::size_t(canvas.bytesPerLine())},
                                 image.width(), image.height());
}

QPolygonF traceOutline(const detection::Mask &mask)
{
    Bitmap bitmap(mask);
    QPolygon largest;
    qint64 largestArea = 0;
    forEachSpan(mask, [&](int x, int top, int /*bottom*/) {
        if (bitmap.isInside({x, top - 1}) || bitmap.isTraced({x, top}))
            return;
        const QPolygon corners = bitmap.trace({x, top});
        if (const qint64 area = signedArea(corners); area > largestArea) {
            largestArea = area;
            largest = corners;
        }
    });
    return largest.isEmpty()
               ? QPolygonF()
               : QTransform::fromScale(1.0 / mask.width, 1.0 / mask.height).map(QPolygonF(largest));
}

} // namespace sortie::models
