#pragma once

#include <opencv2/core/mat.hpp>

namespace sortie::vision {

/// The part `window` of the image at `size`, by a triangle filter that widens when it shrinks. This is what
/// Pillow calls bilinear, with the same rounding: Ultralytics' classifiers and Detectron2 are fed by it.
cv::Mat resampleSmoothly(const cv::Mat &bgr, cv::Size2l size, cv::Rect_<std::int64_t> window);

/// The image at `size` as floats of 0 to 255, from the four nearest pixels with no rounding, as torchvision
/// resizes.
cv::Mat resampleExactly(const cv::Mat &bgr, cv::Size size);

/// Two neighbours and how far a point lies from the first to the second.
struct Blend {
    int low = 0;
    int high = 0;
    float share = 0;

    /// `position` counts pixel centres, and is held inside the `count` of them.
    Blend(float position, int count)
    {
        position = position > 0 ? std::min(position, float(count - 1)) : 0;
        low = std::min(int(position), count - 1);
        high = std::min(low + 1, count - 1);
        share = position - float(low);
    }

    [[nodiscard]] float between(float first, float second) const { return first + (second - first) * share; }
};

} // namespace sortie::vision
