#pragma once

#include "vision/checkpoint/value.h"

#include <ATen/core/Tensor.h>
#include <opencv2/core/mat.hpp>

#include <array>

namespace sortie::vision {

class Checkpoint;

/// Where a network runs and in what precision.
struct Runtime {
    at::Device device = at::kCPU;
    at::ScalarType type = at::kFloat;
    bool keepsGradients = false; ///< The fast engines have none, so the plain one is used.

    [[nodiscard]] at::Tensor place(const at::Tensor &tensor) const { return tensor.to(device, type); }
};

/// Reads a checkpoint's tensors for a network that is being built.
class Weights {
public:
    Weights(Checkpoint &checkpoint, Runtime runtime) : m_checkpoint(checkpoint), m_runtime(runtime) {}

    /// A copy in fp32 on the CPU, whatever it was saved from.
    at::Tensor read(Value value);
    /// The same, and counts it among the network's parameters. Refuses numbers that are not finite.
    at::Tensor parameter(Value value, std::int64_t rank);

    [[nodiscard]] Runtime runtime() const { return m_runtime; }
    [[nodiscard]] std::int64_t parameterCount() const { return m_parameterCount; }

private:
    Checkpoint &m_checkpoint;
    Runtime m_runtime;
    std::int64_t m_parameterCount = 0;
};

/// Refuses a network whose layers do not fit together, unless `fits`.
void requireFit(bool fits);

/// Uninitialised feature maps, with the channels of a pixel side by side. All maps here are laid out so.
at::Tensor emptyMaps(std::int64_t count, std::int64_t channels, std::int64_t height, std::int64_t width,
                     const at::TensorOptions &options = at::kFloat);

/// Maps in fp32 on the CPU, for plain loops to read.
class Cells {
public:
    explicit Cells(const at::Tensor &maps);

    /// The channels of a cell. Cells are numbered row by row, through all images.
    const float *operator[](std::int64_t cell) const { return m_first + cell * step; }
    /// Of one image.
    [[nodiscard]] std::int64_t count() const { return height * width; }

    std::int64_t channels;
    std::int64_t height;
    std::int64_t width;
    std::int64_t step = 0; ///< Floats from one cell to the next.

private:
    at::Tensor m_maps;
    const float *m_first = nullptr;
};

/// The same maps if their pixels lie evenly spaced with the channels side by side, and otherwise such a copy.
at::Tensor viewable(const at::Tensor &maps);

std::vector<float> numbersOf(const at::Tensor &tensor);

/// How an image's bytes become a network's input. The arrays are in the network's channel order.
struct Colours {
    std::array<float, 3> mean = {0, 0, 0};
    std::array<float, 3> deviation = {255, 255, 255};
    bool isBgr = false;
};

inline constexpr Colours imageNetColours = {{0.485F * 255, 0.456F * 255, 0.406F * 255},
                                            {0.229F * 255, 0.224F * 255, 0.225F * 255}};

/// Maps of size `canvas` that hold `fill`, with the image at `corner`. It is grey or BGR, in bytes or
/// floats.
at::Tensor inputFrom(const cv::Mat &image, const Colours &colours, cv::Size canvas, cv::Point corner = {},
                     float fill = 0);

using Pair = std::array<std::int64_t, 2>; ///< Down, then across.

inline Pair sizeOf(const at::Tensor &maps)
{
    return {maps.size(2), maps.size(3)};
}

} // namespace sortie::vision
