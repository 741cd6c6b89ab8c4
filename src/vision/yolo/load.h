#pragma once

#include "vision/checkpoint/value.h"
#include "vision/nn/model.h"

namespace sortie::vision {

class Weights;

/// Null if the checkpoint holds no YOLO module tree. `info` says what is known of the runtime.
std::unique_ptr<Model> loadYolo(Value root, Weights &weights, const detection::LoadRequest &request,
                                detection::ModelInfo info);

} // namespace sortie::vision
