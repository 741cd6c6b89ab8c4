#pragma once

#include "vision/kernels/simd.h"

namespace sortie::vision::kernels::SORTIE_ISA {

/// Folds the input pixels under each output pixel of a row: `step(folded, channels, tap, channel)` takes in
/// one register of one pixel, and `end(folded, pixel, channel)` gets the result.
template <typename Step, typename End>
SORTIE_INLINE void foldWindows(const View input, const Window window, const View output, Index row,
                               float start, Step step, End end)
{
    const auto atLeastZero = [](Index value) { return value < 0 ? 0 : value; };
    const Index top = row % output.height * window.strideDown - window.paddingDown;
    const Index firstY = atLeastZero(-top);
    const Index endY = window.height - atLeastZero(top + window.height - input.height);
    for (Index column = 0; column < output.width; ++column) {
        const Index left = column * window.strideAcross - window.paddingAcross;
        const Index firstX = atLeastZero(-left);
        const Index endX = window.width - atLeastZero(left + window.width - input.width);
        const Index corner = (row / output.height * input.height + top) * input.width + left;
        const auto fold = [&]<int Count>(Index channel) {
            Floats folded[Count];
            SORTIE_UNROLLED
            for (int v = 0; v < Count; ++v)
                folded[v] = all(start);
            for (Index y = firstY; y < endY; ++y) {
                for (Index x = firstX; x < endX; ++x) {
                    const char *pixel = input.data + (corner + y * input.width + x) * input.pixelBytes;
                    SORTIE_UNROLLED
                    for (int v = 0; v < Count; ++v) {
                        const Index c = channel + v * lanes;
                        folded[v] =
                            step(folded[v], loadChannels(pixel, c, input.isBf16), y * window.width + x, c);
                    }
                }
            }
            SORTIE_UNROLLED
            for (int v = 0; v < Count; ++v)
                end(folded[v], row * output.width + column, channel + v * lanes);
        };
        Index channel = 0;
        for (; channel + 4 * lanes <= input.channels; channel += 4 * lanes)
            fold.template operator()<4>(channel);
        for (; channel < input.channels; channel += lanes)
            fold.template operator()<1>(channel);
    }
}

[[gnu::flatten]] inline void depthwise(const View &input, const Window &window, const float *weights,
                                       const Sink &shared, Index row)
{
    const Sink sink = shared;
    foldWindows(
        input, window, sink.output, row, 0,
        [weights, channels = input.channels](Floats sums, Floats values, Index tap, Index channel) {
            return sums + values * load<Floats>(weights + tap * channels + channel);
        },
        [&sink](Floats sums, Index pixel, Index channel) { emit(sink, sums, pixel, channel); });
}

[[gnu::flatten]] inline void maximum(const View &input, const Window &window, const View &output, Index row)
{
    foldWindows(
        input, window, output, row, -__builtin_inff(),
        [](Floats largest, Floats values, Index /*tap*/, Index /*channel*/) {
            return larger(largest, values);
        },
        [output](Floats largest, Index pixel, Index channel) {
            storeChannels(output.data + pixel * output.pixelBytes, channel, output.isBf16, largest);
        });
}

} // namespace sortie::vision::kernels::SORTIE_ISA
