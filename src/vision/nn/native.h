#pragma once

#include "vision/kernels/kernels.h"
#include "vision/nn/filter.h"

#include <functional>

/// What joins tensors to Sortie's own kernels.
namespace sortie::vision {

/// Those for this processor, or null. ATEN_CPU_CAPABILITY lowers the choice as it does LibTorch's.
const kernels::Kernels *nativeKernels();

kernels::View viewOf(const at::Tensor &viewableMaps);

kernels::Window windowOf(Pair kernel, Pair stride, Pair padding);
/// One pixel, with no padding.
bool isPointwise(const kernels::Window &window);
Pair sizeAfter(const kernels::Window &window, Pair size);

/// Runs the tasks on LibTorch's threads. They must not throw.
void runInParallel(std::int64_t taskCount, const std::function<void(std::int64_t)> &task);

/// How many items to give each task: about `usual`, a multiple of `step`, and evenly spread over the threads.
std::int64_t shareOf(std::int64_t items, std::int64_t usual, std::int64_t step);

/// Aligned memory of the calling thread's own, which its next call reuses.
float *scratch(std::int64_t floats);

/// The result of a convolution, while the kernels fill it.
class Destination {
public:
    /// `bias` is padded to the channels that the kernels write, of which the first `channels` count.
    Destination(std::int64_t count, std::int64_t channels, Pair size, at::ScalarType type,
                const at::Tensor &bias, Activation activation, const Shortcut &shortcut);

    [[nodiscard]] const kernels::Sink &sink() const { return m_sink; }
    /// Does what the sink could not.
    [[nodiscard]] at::Tensor result() const;

private:
    at::Tensor m_maps;
    at::Tensor m_fusedShortcut;
    kernels::Sink m_sink = {};
    Activation m_laterActivation;
    Shortcut m_laterShortcut;
};

inline std::int64_t roundUp(std::int64_t value, std::int64_t step)
{
    return (value + step - 1) / step * step;
}

} // namespace sortie::vision
