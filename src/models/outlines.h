#pragma once

#include "detection/mask.h"

#include <QPolygonF>

/// Between masks and outlines, which are in fractions of the image's width and height.
namespace sortie::models {

detection::Mask fillOutlines(const QList<QPolygonF> &outlines, QSize image);

/// The edge of the mask's largest piece, along the borders of its pixels. Empty for an empty mask.
QPolygonF traceOutline(const detection::Mask &mask);

} // namespace sortie::models
