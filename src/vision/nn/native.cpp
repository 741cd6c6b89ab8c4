#include "vision/nn/native.h"

#include <ATen/Context.h>
#include <ATen/Parallel.h>
#include <ATen/Version.h>

namespace sortie::vision {

const kernels::Kernels *nativeKernels()
{
#ifdef __x86_64__
    static const std::string capability = at::get_cpu_capability();
    if (capability == "AVX512")
        return &kernels::avx512;
    if (capability == "AVX2")
        return &kernels::avx2;
#endif
    return nullptr;
}

kernels::View viewOf(const at::Tensor &viewableMaps)
{
    const at::Tensor &maps = viewableMaps;
    return {static_cast<char *>(maps.data_ptr()),
            maps.size(2),
            maps.size(3),
            maps.size(1),
            maps.stride(3) * maps.element_size(),
            maps.scalar_type() == at::kBFloat16};
}

kernels::Window windowOf(Pair kernel, Pair stride, Pair padding)
{
    requireFit(std::ranges::min(stride) > 0 && std::ranges::min(kernel) > 0);
    return {kernel[0], kernel[1], stride[0], stride[1], padding[0], padding[1]};
}

bool isPointwise(const kernels::Window &window)
{
    return window.height * window.width == 1 && window.paddingDown + window.paddingAcross == 0;
}

Pair sizeAfter(const kernels::Window &window, Pair size)
{
    const Pair room = {size[0] + 2 * window.paddingDown - window.height,
                       size[1] + 2 * window.paddingAcross - window.width};
    requireFit(std::ranges::min(room) >= 0);
    return {room[0] / window.strideDown + 1, room[1] / window.strideAcross + 1};
}

void runInParallel(std::int64_t taskCount, const std::function<void(std::int64_t)> &task)
{
    // Tasks are taken as threads come free, so that one which shares its core holds the others up less.
    std::atomic<std::int64_t> next = 0;
    at::parallel_for(0, std::min<std::int64_t>(taskCount, at::get_num_threads()), 1,
                     [&](std::int64_t, std::int64_t) {
                         // Trained weights decay into denormal numbers, on which some processors are a
                         // hundred times slower.
                         at::globalContext().setFlushDenormal(true);
                         for (std::int64_t index = next++; index < taskCount; index = next++)
                             task(index);
                     });
}

std::int64_t shareOf(std::int64_t items, std::int64_t usual, std::int64_t step)
{
    const std::int64_t tasks = roundUp((items + usual - 1) / usual, at::get_num_threads());
    return roundUp((items + tasks - 1) / tasks, step);
}

float *scratch(std::int64_t floats)
{
    struct alignas(64) Line {
        float values[16];
    };
    thread_local std::vector<Line> lines;
    lines.resize(std::max<std::size_t>(lines.size(), floats / 16 + 1));
    return lines.front().values;
}

Destination::Destination(std::int64_t count, std::int64_t channels, Pair size, at::ScalarType type,
                         const at::Tensor &bias, Activation activation, const Shortcut &shortcut)
    : m_maps(emptyMaps(count, bias.numel(), size[0], size[1], type))
{
    m_sink.output = viewOf(m_maps);
    m_sink.bias = bias.data_ptr<float>();
    const bool isPadded = channels != bias.numel();
    if (isPadded)
        m_maps = m_maps.narrow(1, 0, channels);
    const bool hasShortcut = shortcut.maps.defined();
    requireFit(!hasShortcut || shortcut.maps.sizes() == m_maps.sizes());

    const bool isFusable = activation.kind == Activation::None || activation.kind == Activation::Silu ||
                           activation.kind == Activation::Relu;
    if (!isFusable || (hasShortcut && isPadded)) {
        m_laterActivation = activation;
        m_laterShortcut = shortcut;
        return;
    }
    if (activation.kind != Activation::None)
        m_sink.activation = activation.kind == Activation::Silu ? kernels::Fused::Silu : kernels::Fused::Relu;
    if (hasShortcut) {
        m_fusedShortcut = viewable(shortcut.maps);
        m_sink.shortcut = viewOf(m_fusedShortcut);
        m_sink.addsBeforeActivation = shortcut.isBeforeActivation;
    }
}

at::Tensor Destination::result() const
{
    return finished(m_maps, m_laterActivation, m_laterShortcut);
}

} // namespace sortie::vision
