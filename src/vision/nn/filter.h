#pragma once

#include "vision/nn/tensors.h"

namespace sortie::vision {

struct Activation {
    enum Kind { None, Silu, Relu, LeakyRelu, Relu6, Hardswish, Hardsigmoid, Mish, Gelu, Elu, Sigmoid, Tanh };

    Kind kind = None;
    double slope = 0; ///< Of LeakyRelu and Elu, below zero.

    void applyTo(at::Tensor &tensor) const;
};

/// A factor and an offset for each channel: what is left of batch normalisation after training.
struct Affine {
    at::Tensor scale;
    at::Tensor shift;

    static Affine fromStatistics(const at::Tensor &weight, const at::Tensor &bias, const at::Tensor &mean,
                                 const at::Tensor &variance, double epsilon);
};

/// A convolution's weights in fp32 on the CPU, and its geometry.
struct Filter {
    at::Tensor weight; ///< [outputs, inputs of a group, height, width]
    at::Tensor bias;   ///< May be undefined.
    Pair stride = {1, 1};
    Pair padding = {0, 0};
    Pair dilation = {1, 1};
    std::int64_t groups = 1;

    void fold(const Affine &affine);
};

/// Maps to add to a convolution's result, in the same pass.
struct Shortcut {
    at::Tensor maps;
    bool isBeforeActivation = false; ///< As in a ResNet; YOLO adds afterwards.
};

/// Adds the shortcut and applies the activation, in place.
at::Tensor finished(at::Tensor sums, Activation activation, const Shortcut &shortcut);

} // namespace sortie::vision
