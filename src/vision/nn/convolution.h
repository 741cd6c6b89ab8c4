#pragma once

#include "vision/nn/engine.h"

namespace sortie::vision {

/// A convolution with its bias and activation, in the fastest form that the runtime has. Copies share it.
class Convolution {
public:
    Convolution(Filter filter, Activation activation, Runtime runtime);

    at::Tensor operator()(const Maps &input, const Shortcut &shortcut = {}) const;
    [[nodiscard]] std::int64_t outputs() const { return m_outputs; }

private:
    std::int64_t m_inputs = 0;
    std::int64_t m_outputs = 0;
    EnginePointer m_engine;
};

/// A transposed convolution; its weight is [inputs, outputs of a group, height, width].
Layer transposedConvolution(Filter filter, Pair outputPadding, Activation activation, Runtime runtime);

/// A fully connected layer, as a convolution over maps of one pixel each.
Convolution dense(const at::Tensor &weight, const at::Tensor &bias, Activation activation, Runtime runtime);

} // namespace sortie::vision
