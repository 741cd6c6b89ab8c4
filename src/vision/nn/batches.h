#pragma once

#include "vision/nn/tensors.h"

#include <functional>
#include <span>

namespace sortie::vision {

/// Cuts `count` images of one size into batches, and calls `run(first, count, slots)` for each. A batch may
/// have more slots than images.
void forEachBatch(std::size_t count, cv::Size canvas,
                  const std::function<void(std::size_t, std::size_t, std::int64_t)> &run);

/// What inputFrom() gives for each of the images, which are bytes and of one size, as one batch on `device`.
at::Tensor batchFrom(std::span<const cv::Mat> images, std::int64_t slots, const Colours &colours,
                     at::Device device);

/// Runs the task for each image of a batch, on LibTorch's threads. It throws what a task threw.
void forEachImage(std::int64_t count, const std::function<void(std::int64_t)> &task);

} // namespace sortie::vision
