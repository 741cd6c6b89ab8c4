#pragma once

#include "vision/nn/model.h"
#include "vision/rcnn/network.h"

namespace sortie::vision {

/// The trainers' way from an image to boxes and masks, around the network.
std::unique_ptr<Model> makeRcnn(detection::ModelInfo info, RcnnNetwork network, RcnnSettings settings,
                                Runtime runtime);

} // namespace sortie::vision
