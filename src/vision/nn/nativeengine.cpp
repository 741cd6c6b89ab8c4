#include "vision/nn/engine.h"
#include "vision/nn/panels.h"

namespace sortie::vision {
namespace {

class DenseEngine : public ConvolutionEngine {
public:
    DenseEngine(const Filter &filter, Activation activation, Runtime runtime, const kernels::Kernels &kernels)
        : m_panels(filter, kernels), m_outputs(filter.weight.size(0)), m_activation(activation),
          m_type(runtime.type)
    {
        const Pair ones = {1, 1};

        m_suitsWinograd = sizeOf(filter.weight) == Pair{3, 3} && filter.stride == ones &&
                          filter.padding == ones && filter.weight.size(1) % kernels.lanes == 0;
    }

    at::Tensor run(const Maps &input, const Shortcut &shortcut) override
    {
        const std::int64_t images = input.parts().front().size(0);
        const Pair size = sizeAfter(m_panels.window, sizeOf(input.parts().front()));
        const Destination destination(images, m_outputs, size, m_type, m_panels.bias, m_activation, shortcut);
        // Winograd's weights are four times as large, which a few tiles do not repay.
        if (m_suitsWinograd && images * tileCount(size) >= 16)
            runWinograd(viewable(input.joined()), destination.sink());
        else
            runDirectly(input, destination.sink());
        return destination.result();
    }

private:
    void runWinograd(const at::Tensor &maps, const kernels::Sink &sink)
    {
        if (!m_transformed.defined())
            m_transformed = m_panels.transformed();
        convolveByWinograd(m_panels, m_transformed, viewOf(maps), maps.size(0), sink);
    }

    void runDirectly(const Maps &input, const kernels::Sink &sink)
    {
        std::vector<at::Tensor> parts = input.parts();
        if (!isPointwise(m_panels.window))
            parts = {input.joined().contiguous(at::MemoryFormat::ChannelsLast)};
        const bool isPaired = std::ranges::all_of(parts, [](const at::Tensor &part) {
            return part.scalar_type() == at::kBFloat16 && part.size(1) % 2 == 0;
        });
        std::vector<kernels::View> views;
        for (at::Tensor &part : parts) {
            part = viewable(isPaired ? part : part.to(at::kFloat));
            views.push_back(viewOf(part));
        }
        // Only a map of one pixel can still claim a gap.
        if (!isPointwise(m_panels.window))
            views.front().pixelBytes = parts.front().size(1) * parts.front().element_size();
        if (isPaired && !m_paired.defined())
            m_paired = m_panels.paired();
        convolveDirectly(m_panels, isPaired ? m_paired : m_panels.weights, views, parts.front().size(0),
                         sink);
    }

    Panels m_panels;
    at::Tensor m_paired;
    at::Tensor m_transformed;
    std::int64_t m_outputs;
    Activation m_activation;
    at::ScalarType m_type;

    bool m_suitsWinograd = false;
};

class DepthwiseEngine : public ConvolutionEngine {
public:
    DepthwiseEngine(const Filter &filter, Activation activation, Runtime runtime,
                    const kernels::Kernels &kernels)
        : m_kernels(kernels), m_window(windowOf(sizeOf(filter.weight), filter.stride, filter.padding)),
          m_weights(filter.weight.flatten(1).t().contiguous()), m_bias(filter.bias.contiguous()),
          m_activation(activation), m_type(runtime.type)
    {
    }

    at::Tensor run(const Maps &input, const Shortcut &shortcut) override
    {
        const at::Tensor maps = viewable(input.joined());
        const Pair size = sizeAfter(m_window, sizeOf(maps));
        const Destination destination(maps.size(0), maps.size(1), size, m_type, m_bias, m_activation,
                                      shortcut);
        const kernels::View view = viewOf(maps);
        const float *weights = m_weights.data_ptr<float>();
        runInParallel(maps.size(0) * size[0], [&](std::int64_t row) {
            m_kernels.depthwise(view, m_window, weights, destination.sink(), row);
        });
        return destination.result();
    }

private:
    const kernels::Kernels &m_kernels;
    kernels::Window m_window;
    at::Tensor m_weights;
    at::Tensor m_bias;
    Activation m_activation;
    at::ScalarType m_type;
};

} // namespace

EnginePointer nativeEngine(const Filter &filter, Activation activation, Runtime runtime)
{
    const kernels::Kernels *kernels = nativeKernels();
    if (!kernels || filter.dilation != Pair{1, 1} || (runtime.type == at::kBFloat16 && !kernels->hasBf16))
        return nullptr;
    if (filter.groups == 1)
        return std::make_shared<DenseEngine>(filter, activation, runtime, *kernels);
    if (filter.weight.size(0) == filter.groups && filter.weight.size(1) == 1 &&
        filter.groups % kernels->lanes == 0)
        return std::make_shared<DepthwiseEngine>(filter, activation, runtime, *kernels);
    return nullptr;
}

} // namespace sortie::vision
