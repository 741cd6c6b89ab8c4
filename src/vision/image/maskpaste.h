#pragma once

#include "detection/mask.h"

#include <opencv2/core/mat.hpp>

namespace sortie::vision {

/// How a network's coarse grid lies along one axis of an image.
struct GridAxis {
    float origin = 0; ///< Where the grid's first cell begins, in the image's pixels.
    float cellsPerPixel = 1;

    /// The position of a pixel's centre among the cells' centres.
    [[nodiscard]] float cellAt(int pixel) const
    {
        return (float(pixel) + 0.5F - origin) * cellsPerPixel - 0.5F;
    }
};

/// The pixels of `window` where the grid, stretched over the image, is above `threshold`. Beyond the grid,
/// its edge continues.
detection::Mask pasteMask(const cv::Mat1f &grid, GridAxis across, GridAxis down, float threshold,
                          cv::Rect window, cv::Size image);

} // namespace sortie::vision
