#pragma once

#include "vision/checkpoint/statedict.h"
#include "vision/nn/model.h"

namespace sortie::vision {

class Weights;

/// Null if the state dict is not that of an R-CNN. `info` says what is known of the runtime.
std::unique_ptr<Model> loadRcnn(Value root, const StateDict &entries, Weights &weights,
                                const detection::LoadRequest &request, detection::ModelInfo info);

} // namespace sortie::vision
