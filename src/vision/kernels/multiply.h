#pragma once

#include "vision/kernels/simd.h"

namespace sortie::vision::kernels::SORTIE_ISA {

/// As many rows as leave registers for a row of weights and one input.
constexpr int rowsFor(int vectors)
{
    constexpr int wide[] = {0, 10, 8, 8, 6, 5};
    constexpr int narrow[] = {0, 10, 6, 4, 1, 1};
    return (lanes == 16 ? wide : narrow)[vectors];
}

template <int Vectors, bool IsBf16>
void multiplyPanel(const Product &product)
{
    constexpr int rows = rowsFor(Vectors);
    constexpr Index width = Vectors * lanes;
    for (Index pixel = 0; pixel < product.pixels; pixel += rows) {
        float *const out = product.sums + pixel * width;
        Floats sums[rows][Vectors];
        SORTIE_UNROLLED
        for (int row = 0; row < rows; ++row) {
            SORTIE_UNROLLED
            for (int v = 0; v < Vectors; ++v)
                sums[row][v] = product.accumulates ? load<Floats>(out + row * width + v * lanes) : Floats{};
        }
        const float *weights = product.weights;
        for (const Run *run = product.runs; run != product.runs + product.runCount; ++run) {
            const char *inputs[rows];
            SORTIE_UNROLLED
            for (int row = 0; row < rows; ++row)
                inputs[row] = run->rows[pixel + row];
            const Index end = run->offset + 4 * run->length;
            for (Index at = run->offset; at != end; at += 4, weights += width) {
                Floats factors[Vectors];
                SORTIE_UNROLLED
                for (int v = 0; v < Vectors; ++v)
                    factors[v] = load<Floats>(weights + v * lanes);
                SORTIE_UNROLLED
                for (int row = 0; row < rows; ++row) {
                    SORTIE_UNROLLED
                    for (int v = 0; v < Vectors; ++v)
                        sums[row][v] = multiplyAdd<IsBf16>(sums[row][v], inputs[row] + at, factors[v]);
                }
            }
        }
        SORTIE_UNROLLED
        for (int row = 0; row < rows; ++row) {
            SORTIE_UNROLLED
            for (int v = 0; v < Vectors; ++v)
                store(out + row * width + v * lanes, sums[row][v]);
        }
    }
}

inline void multiply(const Product &product)
{
    using Function = void (*)(const Product &);
    static constexpr Function functions[][2] = {{multiplyPanel<1, false>, multiplyPanel<1, true>},
                                                {multiplyPanel<2, false>, multiplyPanel<2, true>},
                                                {multiplyPanel<3, false>, multiplyPanel<3, true>},
                                                {multiplyPanel<4, false>, multiplyPanel<4, true>},
                                                {multiplyPanel<5, false>, multiplyPanel<5, true>}};
    functions[product.vectors - 1][product.isBf16](product);
}

inline void finish(const Sink &shared, const float *sums, Index firstPixel, Index pixels, Index channel,
                   Index width)
{
    // A copy, which the compiler knows that no store can change.
    const Sink sink = shared;
    for (Index pixel = firstPixel; pixel < firstPixel + pixels; ++pixel) {
        for (Index c = channel; c < channel + width; c += lanes, sums += lanes)
            emit(sink, load<Floats>(sums), pixel, c);
    }
}

} // namespace sortie::vision::kernels::SORTIE_ISA
