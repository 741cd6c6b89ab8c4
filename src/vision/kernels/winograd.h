#pragma once

#include "vision/kernels/simd.h"

/// The three matrices of Lavin and Gray, "Fast Algorithms for Convolutional Neural Networks", for the points
/// 0, 1, -1, 2, -2 and infinity. Each is applied down the columns and then along the rows.
namespace sortie::vision::kernels::SORTIE_ISA {

struct Six {
    Floats at[6];
};

struct Four {
    Floats at[4];
};

SORTIE_INLINE Six spreadWeights(Floats a, Floats b, Floats c)
{
    const Floats near = (a + c) * (-1.F / 6);
    const Floats far = a * (1.F / 24) + c * (1.F / 6);
    return {{a * 0.25F, near - b * (1.F / 6), near + b * (1.F / 6), far + b * (1.F / 12),
             far - b * (1.F / 12), c}};
}

SORTIE_INLINE Six spreadInputs(const Six &inputs)
{
    const Floats *d = inputs.at;
    const Floats nearEven = d[4] - 4 * d[2];
    const Floats nearOdd = d[3] - 4 * d[1];
    const Floats farEven = d[4] - d[2];
    const Floats farOdd = d[3] - d[1];
    return {{4 * (d[0] - d[2]) + farEven, nearEven + nearOdd, nearEven - nearOdd, farEven + 2 * farOdd,
             farEven - 2 * farOdd, d[5] - d[3] - 4 * farOdd}};
}

SORTIE_INLINE Four gatherOutputs(const Six &products)
{
    const Floats *m = products.at;
    const Floats nearSum = m[1] + m[2];
    const Floats nearGap = m[1] - m[2];
    const Floats farSum = m[3] + m[4];
    const Floats farGap = m[3] - m[4];
    return {
        {m[0] + nearSum + farSum, nearGap + 2 * farGap, nearSum + 4 * farSum, nearGap + 8 * farGap + m[5]}};
}

inline void transformWeights(const float *taps, float *terms, Index size)
{
    for (Index i = 0; i < size; i += lanes) {
        const auto tap = [&](int y, int x) { return load<Floats>(taps + (3 * y + x) * size + i); };
        Six columns[3];
        for (int x = 0; x < 3; ++x)
            columns[x] = spreadWeights(tap(0, x), tap(1, x), tap(2, x));
        for (int y = 0; y < 6; ++y) {
            const Six row = spreadWeights(columns[0].at[y], columns[1].at[y], columns[2].at[y]);
            for (int x = 0; x < 6; ++x)
                store(terms + (6 * y + x) * size + i, row.at[x]);
        }
    }
}

template <bool IsBf16>
void transformPixels(const char *const (&pixels)[6][6], Index channels, float *terms, Index termStride)
{
    for (Index channel = 0; channel < channels; channel += lanes) {
        Six rows[6];
        SORTIE_UNROLLED
        for (int y = 0; y < 6; ++y) {
            Six row;
            SORTIE_UNROLLED
            for (int x = 0; x < 6; ++x)
                row.at[x] = loadChannels(pixels[y][x], channel, IsBf16);
            rows[y] = spreadInputs(row);
        }
        SORTIE_UNROLLED
        for (int x = 0; x < 6; ++x) {
            const Six column = spreadInputs(
                {{rows[0].at[x], rows[1].at[x], rows[2].at[x], rows[3].at[x], rows[4].at[x], rows[5].at[x]}});
            SORTIE_UNROLLED
            for (int y = 0; y < 6; ++y)
                store(terms + (6 * y + x) * termStride + channel, column.at[y]);
        }
    }
}

inline void transformInput(const View &input, Tile tile, const char *zeros, float *terms, Index termStride)
{
    const char *pixels[6][6];
    for (Index y = 0, row = tile.top - 1; y < 6; ++y, ++row) {
        const Index start = (tile.image * input.height + row) * input.width;
        for (Index x = 0, column = tile.left - 1; x < 6; ++x, ++column) {
            const bool isInside = row >= 0 && row < input.height && column >= 0 && column < input.width;
            pixels[y][x] = isInside ? input.data + (start + column) * input.pixelBytes : zeros;
        }
    }
    (input.isBf16 ? transformPixels<true> : transformPixels<false>)(pixels, input.channels, terms,
                                                                    termStride);
}

inline void transformOutput(const Sink &shared, Tile tile, const float *terms, Index termStride,
                            Index channel, Index width)
{
    const Sink sink = shared;
    const View &output = sink.output;
    const Index corner = (tile.image * output.height + tile.top) * output.width + tile.left;
    for (Index c = 0; c < width; c += lanes) {
        Four columns[6];
        SORTIE_UNROLLED
        for (int x = 0; x < 6; ++x) {
            Six column;
            SORTIE_UNROLLED
            for (int y = 0; y < 6; ++y)
                column.at[y] = load<Floats>(terms + (6 * y + x) * termStride + c);
            columns[x] = gatherOutputs(column);
        }
        for (int y = 0; y < tileSide && tile.top + y < output.height; ++y) {
            const Four row = gatherOutputs({{columns[0].at[y], columns[1].at[y], columns[2].at[y],
                                             columns[3].at[y], columns[4].at[y], columns[5].at[y]}});
            SORTIE_UNROLLED
            for (int x = 0; x < tileSide; ++x) {
                if (tile.left + x < output.width)
                    emit(sink, row.at[x], corner + y * output.width + x, channel + c);
            }
        }
    }
}

} // namespace sortie::vision::kernels::SORTIE_ISA
