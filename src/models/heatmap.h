#pragma once

#include "detection/messages.h"

#include <QImage>

class QPainter;

namespace sortie::models {

/// An explanation as colours to lay over its image. Only what speaks for the target glows.
class HeatMap {
public:
    HeatMap() = default;
    HeatMap(const detection::Explanation &explanation, detection::Task task, QSize image);

    /// `target` is where the whole image lies. What the model never saw of it is hatched.
    void paint(QPainter &painter, const QRectF &target) const;

    [[nodiscard]] bool isNull() const { return m_colors.isNull(); }
    /// No place counts for enough to glow brightly.
    [[nodiscard]] bool isFaint() const { return m_isFaint; }
    /// The hottest place, in the image's pixels.
    [[nodiscard]] QPointF peak() const { return m_peak; }

private:
    QImage m_colors;
    QRectF m_area; ///< In fractions of the image.
    QPointF m_peak;
    bool m_isFaint = false;
};

/// For a heat from 0 to 1. The colours grow steadily lighter, so they read the same without colour vision.
QColor heatColor(double heat);

} // namespace sortie::models
