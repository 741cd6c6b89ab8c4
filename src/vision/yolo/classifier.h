#pragma once

#include "vision/nn/model.h"
#include "vision/nn/tensors.h"
#include "vision/yolo/letterbox.h"

namespace sortie::vision {

struct ClassifierSetup {
    /// From fp32 maps to the probability of each class, in a row for each image.
    std::function<at::Tensor(const at::Tensor &)> network;
    /// YOLOv5 cuts out the middle square and then shrinks it. Ultralytics shrinks first, and smoothly.
    Dialect dialect = Dialect::Ultralytics;
    Colours colours;
    std::optional<at::Device> batchDevice; ///< Where batches go. An export takes none.
};

std::unique_ptr<Model> makeClassifier(detection::ModelInfo info, ClassifierSetup setup);

} // namespace sortie::vision
