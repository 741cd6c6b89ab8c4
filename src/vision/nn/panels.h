#pragma once

#include "vision/nn/native.h"

namespace sortie::vision {

/// A convolution's weights in the order in which the kernels read them: for each panel of output channels,
/// [tap][input channel][output channel of the panel].
struct Panels {
    Panels(const Filter &filter, const kernels::Kernels &available);

    const kernels::Kernels &kernels;
    kernels::Window window;
    int vectors = 1;
    std::int64_t width = 0; ///< Output channels of a panel.
    std::int64_t count = 0;
    std::int64_t depth = 0; ///< Taps times input channels.
    at::Tensor weights;
    at::Tensor bias;

    /// The weights in bf16, with those of two neighbouring inputs in each word.
    [[nodiscard]] at::Tensor paired() const;
    /// The weights as Winograd's terms in place of taps.
    [[nodiscard]] at::Tensor transformed() const;
};

/// Multiplies each output pixel's patch of the input by `weights`, which are the panels' own or paired().
/// Several parts are allowed only for a 1x1 kernel with no padding; otherwise pixels must have no gaps.
void convolveDirectly(const Panels &panels, const at::Tensor &weights,
                      const std::vector<kernels::View> &parts, std::int64_t images,
                      const kernels::Sink &sink);

/// For 3x3 kernels with a stride and padding of 1, and whole registers of input channels.
void convolveByWinograd(const Panels &panels, const at::Tensor &transformed, const kernels::View &input,
                        std::int64_t images, const kernels::Sink &sink);

std::int64_t tileCount(Pair size);

} // namespace sortie::vision
