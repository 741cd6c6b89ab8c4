#include "vision/nn/engine.h"

#include <ATen/core/dispatch/Dispatcher.h>

namespace sortie::vision {
namespace {

/// These operators serve PyTorch's compiler and have no C++ functions. They are called with a stack of
/// values, which does not tie this file to one release's exact signatures.
struct Operators {
    static std::optional<c10::OperatorHandle> find(const char *name)
    {
        return c10::Dispatcher::singleton().findSchema({name, ""});
    }

    std::optional<c10::OperatorHandle> pack = find("mkldnn::_reorder_convolution_weight");
    std::optional<c10::OperatorHandle> convolve = find("mkldnn::_convolution_pointwise");
};

const Operators &operators()
{
    static const Operators found;
    return found;
}

at::Tensor call(const c10::OperatorHandle &handle, c10::Stack stack)
{
    handle.callBoxed(stack);
    return stack.front().toTensor();
}

const char *fusedName(Activation activation)
{
    if (activation.kind == Activation::Silu)
        return "swish";
    return activation.kind == Activation::Relu ? "relu" : nullptr;
}

class PackedEngine : public ConvolutionEngine {
public:
    PackedEngine(const Filter &filter, Activation activation, Runtime runtime)
        : m_weight(runtime.place(filter.weight)), m_bias(runtime.place(filter.bias)),
          m_padding(at::IntArrayRef(filter.padding)), m_stride(at::IntArrayRef(filter.stride)),
          m_dilation(at::IntArrayRef(filter.dilation)), m_groups(filter.groups), m_activation(activation)
    {
    }

    at::Tensor run(const Maps &input, const Shortcut &shortcut) override
    {
        const at::Tensor maps = input.joined().to(m_bias.dtype()).contiguous(at::MemoryFormat::ChannelsLast);
        // The best layout depends a little on the size of the input, so packing waits for the first.
        if (!m_weight.is_mkldnn())
            m_weight =
                call(*operators().pack, {m_weight, m_padding, m_stride, m_dilation, m_groups, maps.sizes()});

        const c10::IValue none;
        const c10::List<std::optional<at::Scalar>> noScalars;
        const bool addsFirst = shortcut.maps.defined() && shortcut.isBeforeActivation;
        const char *fused = addsFirst ? nullptr : fusedName(m_activation);
        return finished(call(*operators().convolve, {maps, m_weight, m_bias, m_padding, m_stride, m_dilation,
                                                     m_groups, fused ? fused : "none", noScalars, none}),
                        fused ? Activation() : m_activation, shortcut);
    }

private:
    at::Tensor m_weight;
    at::Tensor m_bias;
    c10::IValue m_padding;
    c10::IValue m_stride;
    c10::IValue m_dilation;
    std::int64_t m_groups;
    Activation m_activation;
};

} // namespace

EnginePointer packedEngine(const Filter &filter, Activation activation, Runtime runtime)
{
    if (!operators().pack || !operators().convolve)
        return nullptr;
    return std::make_shared<PackedEngine>(filter, activation, runtime);
}

} // namespace sortie::vision
