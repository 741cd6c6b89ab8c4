#pragma once

#include "vision/image/maskpaste.h"
#include "vision/nn/tensors.h"
#include "vision/yolo/letterbox.h"

#include <span>

namespace sortie::vision {

/// Makes masks at the image's own resolution, as the trainers do with `retina_masks`. Only the part of the
/// prototypes under each box is mixed.
class MaskMixer {
public:
    /// `prototypes` must outlive the mixer, and covers the padded input. With `roundsBoxes` a box's
    /// sides go to the nearest pixel, and otherwise to the next.
    MaskMixer(const Cells &prototypes, cv::Size image, Dialect dialect, bool roundsBoxes);

    /// For a padding other than a prediction's, which cannot be worked out from the two sizes.
    void placeAs(const Letterbox &letterbox);

    /// `box` must lie within the image.
    [[nodiscard]] detection::Mask mix(std::span<const float> coefficients, const detection::Box &box) const;

private:
    const Cells &m_prototypes;
    cv::Range m_rows; ///< Those that are not padding.
    cv::Range m_columns;
    GridAxis m_down; ///< Of those rows.
    GridAxis m_across;
    cv::Size m_image;
    Dialect m_dialect;
    bool m_roundsBoxes;
};

} // namespace sortie::vision
