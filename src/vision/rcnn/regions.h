#pragma once

#include "vision/rcnn/network.h"

#include <span>

namespace sortie::vision {

/// `box` moved and stretched by a network's four deltas.
detection::Box applyDeltas(const detection::Box &box, const float *deltas, const DeltaWeights &weights);

/// The regions that may hold an object, best first. `image` is the part of `canvas` that is not padding.
std::vector<detection::Box> propose(const RcnnNetwork &network, const RcnnSettings &settings,
                                    const Pyramid &pyramid, cv::Size canvas, cv::Size image);

/// RoIAlign: each region resampled to a square, from the level that suits its size. The result is in fp32 on
/// the CPU.
at::Tensor poolRegions(const std::vector<Cells> &levels, std::span<const detection::Box> regions,
                       const Pooling &pooling);

} // namespace sortie::vision
