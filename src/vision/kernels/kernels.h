#pragma once

#include <cstdint>

/// The inner loops of convolution, compiled once for each instruction set. LibTorch's own convolution cannot
/// read a concatenation in place, has no Winograd path, and compiles code anew for each shape of image.
///
/// Only plain data crosses this header. An inline function that both sides used could end up linked in the
/// version that needs AVX-512.
namespace sortie::vision::kernels {

using Index = std::int64_t;

/// Feature maps, pixel after pixel. A pixel's channels are side by side, and other data may follow them.
struct View {
    char *data;
    Index height;
    Index width;
    Index channels;
    Index pixelBytes;
    bool isBf16;
};

enum class Fused { None, Silu, Relu };

/// What happens to the sums of a convolution: bias, activation, shortcut and the store.
struct Sink {
    View output;
    const float *bias;
    Fused activation;
    View shortcut; ///< Its data is null if there is none.
    bool addsBeforeActivation;
};

/// For each pixel, `length` 32-bit words (a float or two bf16) that start `offset` bytes after its row.
struct Run {
    const char *const *rows;
    Index offset;
    Index length;
};

/// Pixels times one panel of weights. A panel serves `vectors` registers of output channels, and holds those
/// registers for each word of the runs in turn.
struct Product {
    const Run *runs;
    Index runCount;
    Index pixels; ///< A multiple of Kernels::rows[vectors].
    const float *weights;
    int vectors;
    bool isBf16;
    float *sums;      ///< [pixel][channel of the panel]
    bool accumulates; ///< Adds to the sums that are there.
};

/// Winograd's F(4x4, 3x3) turns 6x6 pixels into 36 terms, and 36 products into 4x4 pixels: a quarter of the
/// multiplications.
inline constexpr Index tileSide = 4;
inline constexpr Index termCount = 36;

struct Tile {
    Index image;
    Index top;
    Index left;
};

/// The geometry of an operation on each channel by itself.
struct Window {
    Index height;
    Index width;
    Index strideDown;
    Index strideAcross;
    Index paddingDown;
    Index paddingAcross;
};

struct Kernels {
    int lanes;       ///< Floats in a register.
    int mostVectors; ///< Of a panel.
    int rows[6];     ///< By the vectors of a panel, the pixels that are multiplied at once.
    bool hasBf16;

    void (*multiply)(const Product &product);
    /// Stores [pixels][width] sums at `firstPixel` and `channel` of the output.
    void (*finish)(const Sink &sink, const float *sums, Index firstPixel, Index pixels, Index channel,
                   Index width);

    /// From [9][size] to [36][size].
    void (*transformWeights)(const float *taps, float *terms, Index size);
    /// Writes each term's channels, `termStride` floats after those of the term before.
    void (*transformInput)(const View &input, Tile tile, const char *zeros, float *terms, Index termStride);
    void (*transformOutput)(const Sink &sink, Tile tile, const float *terms, Index termStride, Index channel,
                            Index width);

    /// These fill one row of the output, counted through all images. The weights are [tap][channel].
    void (*depthwise)(const View &input, const Window &window, const float *weights, const Sink &sink,
                      Index row);
    void (*maximum)(const View &input, const Window &window, const View &output, Index row);
};

extern const Kernels avx512;
extern const Kernels avx2;

} // namespace sortie::vision::kernels
