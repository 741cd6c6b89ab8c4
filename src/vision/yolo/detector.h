#pragma once

#include "vision/nn/model.h"
#include "vision/yolo/findings.h"
#include "vision/yolo/letterbox.h"

namespace sortie::vision {

struct DetectorSetup {
    /// From fp32 maps to the findings of each wanted image.
    std::function<std::vector<Findings>(const at::Tensor &, const Wanted &)> network;
    Dialect dialect = Dialect::Ultralytics;
    int stride = 32;
    cv::Size fixedInput; ///< Empty unless the network takes only one size.
    bool isGrey = false;
    std::optional<at::Device> batchDevice; ///< Where batches go. An export takes none.
};

/// YOLO's way from an image to boxes and masks, around a checkpoint's network or an export's. Fills in the
/// trainer's thresholds.
std::unique_ptr<Model> makeDetector(detection::ModelInfo info, DetectorSetup setup);

} // namespace sortie::vision
