#pragma once

#include "vision/nn/maps.h"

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

/// A convolution with its bias and activation, in the fastest form that the runtime has. Copies share it.
class Convolution {
public:
    class Engine;

    Convolution(Filter filter, Activation activation, Runtime runtime);

    at::Tensor operator()(const Maps &input, const Shortcut &shortcut = {}) const;
    [[nodiscard]] std::int64_t outputs() const { return m_outputs; }

private:
    std::int64_t m_inputs = 0;
    std::int64_t m_outputs = 0;
    std::shared_ptr<Engine> m_engine;
};

/// A transposed convolution; its weight is [inputs, outputs of a group, height, width].
Layer transposedConvolution(Filter filter, Pair outputPadding, Activation activation, Runtime runtime);

/// A fully connected layer, as a convolution over maps of one pixel each.
Convolution dense(const at::Tensor &weight, const at::Tensor &bias, Activation activation, Runtime runtime);

} // namespace sortie::vision
