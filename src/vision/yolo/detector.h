#pragma once

#include "vision/nn/model.h"
#include "vision/yolo/findings.h"
#include "vision/yolo/letterbox.h"

namespace sortie::vision {

struct DetectorSetup {
    std::function<Findings(const at::Tensor &, const Wanted &)> network; ///< Takes fp32 maps on the CPU.
    Dialect dialect = Dialect::Ultralytics;
    int stride = 32;
    cv::Size fixedInput; ///< Empty unless the network takes only one size.
    bool isGrey = false;
};

/// YOLO's way from a picture to boxes and masks, around a checkpoint's network or an export's. Fills in the
/// trainer's thresholds.
std::unique_ptr<Model> makeDetector(detection::ModelInfo info, DetectorSetup setup);

} // namespace sortie::vision
