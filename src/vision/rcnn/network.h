#pragma once

#include "vision/rcnn/parts.h"

namespace sortie::vision {

/// Maps at strides of 4, 8, 16, 32 and 64.
using Pyramid = std::vector<at::Tensor>;

/// The layers of a Faster R-CNN or a Mask R-CNN, whichever trainer named them.
struct RcnnNetwork {
    std::function<Pyramid(const at::Tensor &)> backbone;
    /// For each cell, a logit for each anchor and then four deltas for each.
    Layer proposer;
    std::int64_t anchorCount = 0;
    /// For each pooled region, a logit for each class and the background, and then the deltas.
    Layer boxHead;
    std::int64_t logitCount = 0;
    std::int64_t deltaCount = 0; ///< Four for each class, or four for all.
    /// For each pooled region, a grid of logits for each class or for all. Null for a Faster R-CNN.
    Layer maskHead;
};

/// Corrects the box pooling's side in `settings`, which the weights give away.
RcnnNetwork buildRcnn(Parts &parts, RcnnSettings &settings);

} // namespace sortie::vision
