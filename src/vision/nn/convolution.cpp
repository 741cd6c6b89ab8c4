#include "vision/nn/convolution.h"

#include <ATen/ops/conv2d.h>
#include <ATen/ops/conv_transpose2d.h>

namespace sortie::vision {
namespace {

/// Works on every device.
class PlainEngine : public ConvolutionEngine {
public:
    PlainEngine(Filter filter, Activation activation, Runtime runtime)
        : m_filter(std::move(filter)), m_activation(activation)
    {
        m_filter.weight = runtime.place(m_filter.weight).contiguous(at::MemoryFormat::ChannelsLast);
        m_filter.bias = runtime.place(m_filter.bias);
    }

    at::Tensor run(const Maps &input, const Shortcut &shortcut) override
    {
        return finished(at::conv2d(input.joined().to(m_filter.weight.dtype()), m_filter.weight, m_filter.bias,
                                   m_filter.stride, m_filter.padding, m_filter.dilation, m_filter.groups),
                        m_activation, shortcut);
    }

private:
    Filter m_filter;
    Activation m_activation;
};

/// When the kernel is as large as the stride, each input pixel makes its own block of outputs: one 1x1
/// convolution for all places in the block, and then a shuffle.
Layer blockwiseTransposed(const Filter &filter, Activation activation, Runtime runtime)
{
    const auto [down, across] = filter.stride;
    const at::Tensor bias = filter.bias.defined() ? filter.bias.repeat(down * across) : at::Tensor();
    const Convolution spread =
        dense(filter.weight.permute({2, 3, 1, 0}).flatten(0, 2), bias, activation, runtime);
    return [spread, stride = filter.stride](const Maps &input) {
        const at::Tensor blocks =
            spread(input).permute({0, 2, 3, 1}).unflatten(3, {stride[0], stride[1], -1});
        return blocks.transpose(2, 3).flatten(3, 4).flatten(1, 2).permute({0, 3, 1, 2});
    };
}

} // namespace

Convolution::Convolution(Filter filter, Activation activation, Runtime runtime)
    : m_inputs(filter.weight.size(1) * filter.groups), m_outputs(filter.weight.size(0))
{
    if (!filter.bias.defined())
        filter.bias = filter.weight.new_zeros(m_outputs);
    requireFit(filter.groups > 0 && m_outputs % filter.groups == 0 && filter.bias.numel() == m_outputs);
    for (int axis = 0; axis < 2; ++axis)
        requireFit(filter.stride[axis] > 0 && filter.dilation[axis] > 0 && filter.padding[axis] >= 0);
    const bool mayBeFast = runtime.device.is_cpu() && !runtime.keepsGradients;
    if (mayBeFast)
        m_engine = nativeEngine(filter, activation, runtime);
    if (!m_engine && mayBeFast)
        m_engine = packedEngine(filter, activation, runtime);
    if (!m_engine)
        m_engine = std::make_shared<PlainEngine>(std::move(filter), activation, runtime);
}

at::Tensor Convolution::operator()(const Maps &input, const Shortcut &shortcut) const
{
    requireFit(input.channels() == m_inputs);
    requireFit(!shortcut.maps.defined() || shortcut.maps.size(1) == m_outputs);
    return m_engine->run(input, shortcut);
}

Layer transposedConvolution(Filter filter, Pair outputPadding, Activation activation, Runtime runtime)
{
    constexpr Pair none = {0, 0};
    if (sizeOf(filter.weight) == filter.stride && filter.padding == none && outputPadding == none &&
        filter.groups == 1 && filter.dilation == Pair{1, 1})
        return blockwiseTransposed(filter, activation, runtime);
    filter.weight = runtime.place(filter.weight);
    if (filter.bias.defined())
        filter.bias = runtime.place(filter.bias);
    return [filter, outputPadding, activation](const Maps &input) {
        return finished(at::conv_transpose2d(input.joined(), filter.weight, filter.bias, filter.stride,
                                             filter.padding, outputPadding, filter.groups, filter.dilation),
                        activation, {});
    };
}

Convolution dense(const at::Tensor &weight, const at::Tensor &bias, Activation activation, Runtime runtime)
{
    return {Filter{weight.reshape({weight.size(0), -1, 1, 1}), bias}, activation, runtime};
}

} // namespace sortie::vision
