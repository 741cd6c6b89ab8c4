#include "models/annotate.h"

#include "models/tasks/task.h"

#include <QPainter>

#include <cmath>

namespace sortie::models {

void paintOverlay(const Overlay &overlay, QPainter &painter, const QRectF &target, const QRectF &visible,
                  double weight, int focus)
{
    if (overlay.isEmpty())
        return;
    const QPainter::RenderHints hints = QPainter::Antialiasing | QPainter::SmoothPixmapTransform;
    painter.setRenderHints(hints);
    taskOf(overlay.task()).paint(overlay, {painter, target, visible, weight, focus});
}

QImage annotate(const QImage &image, const Overlay &overlay)
{
    // Labels keep their share of an image that is larger than this.
    constexpr double plainSide = 640;
    QImage result = image.convertToFormat(QImage::Format_RGB32);
    QPainter painter(&result);
    const double side = std::sqrt(double(result.width()) * result.height());
    paintOverlay(overlay, painter, result.rect(), result.rect(), std::max(1.0, side / plainSide));
    painter.end();
    return result;
}

} // namespace sortie::models
