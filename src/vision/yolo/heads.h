#pragma once

#include "vision/yolo/blocks.h"
#include "vision/yolo/findings.h"

namespace sortie::vision {

/// The last layer of a detector or a segmenter.
struct Head {
    /// Gives the findings of each wanted image.
    std::function<std::vector<Findings>(const std::vector<Maps> &, const Wanted &)> find;
    std::int64_t classCount = 0;
    int largestStride = 0;
    bool segments = false;
    bool hasAnchors = false; ///< It comes from the YOLOv5 repository.
    bool isEndToEnd = false; ///< It gives one box for each object, and needs no suppression.
};

/// YOLOv10 and YOLO26 train two heads. With `prefersNms`, the one-to-many head is used if it is still there.
Head headOf(const Block &block, bool prefersNms);

} // namespace sortie::vision
