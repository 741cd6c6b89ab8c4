#pragma once

#include "vision/nn/model.h"

namespace sortie::vision {

/// Covers one part of the image after another, and maps how much each target's score falls. The parts are
/// small and overlap on a target, and are large elsewhere, so a small object costs no more than a large one.
detection::Explanation occlude(Model &detector, const cv::Mat &bgr, const detection::ExplainRequest &request,
                               const ReportProgress &report);

} // namespace sortie::vision
