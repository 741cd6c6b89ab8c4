#pragma once

#include "detection/detection.h"

#include <opencv2/core/mat.hpp>

namespace sortie::vision {

/// The YOLOv5 repository and the Ultralytics package differ by fractions of a pixel, here and in their masks.
enum class Dialect { Yolov5, Ultralytics };

/// An image scaled to fit a network's input, and centred on it.
struct Letterbox {
    cv::Size canvas;
    cv::Rect area; ///< Where the image lies on the canvas.
    float gain = 1;
    cv::Point2f offset;    ///< What the trainer takes for the corner of `area` when it maps boxes back.
    bool averages = false; ///< Shrink by averaging areas, not by interpolating.

    /// With the least padding that makes each side a multiple of `stride`.
    static Letterbox forPrediction(cv::Size image, int size, int stride, Dialect dialect);
    /// As the trainers' validation does, with at least half a stride of padding.
    static Letterbox forValidation(cv::Size image, int size, int stride, Dialect dialect);
    /// For an export that takes only one size.
    static Letterbox onCanvas(cv::Size image, cv::Size canvas, Dialect dialect);

    /// The image at the size of `area`.
    [[nodiscard]] cv::Mat scaled(const cv::Mat &image) const;
    [[nodiscard]] detection::Box toImage(const detection::Box &box) const;
};

/// Python's round(), which takes a half to the even side.
int roundEven(double value);

} // namespace sortie::vision
