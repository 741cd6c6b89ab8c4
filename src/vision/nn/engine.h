#pragma once

#include "vision/nn/filter.h"
#include "vision/nn/maps.h"

namespace sortie::vision {

/// One way to compute a convolution. Its input and shortcut are known to have the right shapes.
class ConvolutionEngine {
public:
    virtual ~ConvolutionEngine() = default;
    virtual at::Tensor run(const Maps &input, const Shortcut &shortcut) = 0;
};

using EnginePointer = std::shared_ptr<ConvolutionEngine>;

/// By Sortie's own kernels. Null where they do not cover this processor or this kind of convolution.
EnginePointer nativeEngine(const Filter &filter, Activation activation, Runtime runtime);

/// Through oneDNN, with prepacked weights and the activation fused. Null where this LibTorch lacks it.
EnginePointer packedEngine(const Filter &filter, Activation activation, Runtime runtime);

} // namespace sortie::vision
