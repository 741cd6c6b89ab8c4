#pragma once

#include "detection/messages.h"

#include <opencv2/core/mat.hpp>

#include <functional>

namespace sortie::vision {

using Predict = std::function<detection::Prediction(const cv::Mat &, const detection::PredictRequest &)>;

/// Covers one part of the image after another, and maps how much each target's score falls. The parts are
/// small and overlap on a target, and are large elsewhere, so a small object costs no more than a large one.
detection::Explanation occlude(const detection::ModelInfo &model, const Predict &predict, const cv::Mat &bgr,
                               const detection::ExplainRequest &request,
                               const std::function<void(detection::WorkDone)> &report);

} // namespace sortie::vision
