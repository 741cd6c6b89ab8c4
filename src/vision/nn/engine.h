#pragma once

#include "vision/nn/convolution.h"

namespace sortie::vision {

/// One way to compute a convolution. Its input and shortcut are known to have the right shapes.
class Convolution::Engine {
public:
    virtual ~Engine() = default;
    virtual at::Tensor run(const Maps &input, const Shortcut &shortcut) = 0;
};

using EnginePointer = std::shared_ptr<Convolution::Engine>;

/// By Sortie's own kernels. Null where they do not cover this processor or this kind of convolution.
EnginePointer nativeEngine(const Filter &filter, Activation activation, Runtime runtime);

/// Through oneDNN, with prepacked weights and the activation fused. Null where this LibTorch lacks it.
EnginePointer packedEngine(const Filter &filter, Activation activation, Runtime runtime);

/// Adds the shortcut and applies the activation, in place.
at::Tensor finished(at::Tensor sums, Activation activation, const Shortcut &shortcut);

} // namespace sortie::vision
