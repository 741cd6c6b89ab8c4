#pragma once

#include "models/drawing.h"

namespace sortie::models {

/// `target` is where the whole image lies and `visible` the part to keep labels in, both in the
/// painter's coordinates. `weight` scales lines and text. All marks but the one at `focus`, if that is
/// one, are faded.
void paintOverlay(const Overlay &overlay, QPainter &painter, const QRectF &target, const QRectF &visible,
                  double weight = 1, int focus = -1);

/// A copy of the image with the overlay on it.
QImage annotate(const QImage &image, const Overlay &overlay);

} // namespace sortie::models
