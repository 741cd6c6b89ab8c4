#include "vision/nn/panels.h"

#include <cstring>
#include <span>

namespace sortie::vision {
namespace {

using namespace kernels;

/// The panel width that wastes the least on padding. A wider one loads less for each multiplication.
int vectorsFor(std::int64_t outputs, const Kernels &kernels)
{
    const std::int64_t needed = roundUp(outputs, kernels.lanes) / kernels.lanes;
    const auto cost = [needed](int vectors) {
        return double(roundUp(needed, vectors)) * (1 + 0.3 / vectors);
    };
    int best = 1;
    for (int vectors = 2; vectors <= kernels.mostVectors; ++vectors)
        best = cost(vectors) < cost(best) ? vectors : best;
    return best;
}

/// For a block of output pixels, where their inputs lie: a row of pointers for each part of the input or, for
/// a larger kernel, for each of its rows.
class Patches {
public:
    void locate(const std::vector<View> &parts, const Window &window, const View &output, Index first,
                Index count, Index paddedCount)
    {
        m_window = window;
        m_pixels = paddedCount;
        m_rows.resize(parts.size() * window.height * paddedCount);
        m_edges.resize(isPointwise(window) ? 0 : m_rows.size() * window.width * parts.front().pixelBytes);
        m_nextEdge = m_edges.data();
        // With nothing to step over or to hang over, the whole block is one stretch.
        const bool isFlat = isPointwise(window) && window.strideDown * window.strideAcross == 1;
        for (Index done = 0; done < count;) {
            const auto [line, x] = std::div(first + done, output.width);
            const auto [image, y] = std::div(line, output.height);
            const Index length = isFlat ? count : std::min(count - done, output.width - x);
            const char **pointers = &m_rows[done];
            for (const View &part : parts) {
                for (Index row = 0; row < window.height; ++row, pointers += m_pixels)
                    locateStretch(part, image, y * window.strideDown - window.paddingDown + row,
                                  x * window.strideAcross - window.paddingAcross,
                                  {pointers, std::size_t(length)});
            }
            done += length;
        }
        for (auto row = m_rows.begin(); row != m_rows.end(); row += m_pixels)
            std::fill(row + count, row + m_pixels, *row);
    }

    [[nodiscard]] const char *const *rows(Index source) const { return &m_rows[source * m_pixels]; }

private:
    /// One row of the kernel for neighbouring output pixels, the first of which starts at (`left`, `y`).
    void locateStretch(const View &input, Index image, Index y, Index left, std::span<const char *> pointers)
    {
        const Index step = m_window.strideAcross;
        const Index bytes = input.pixelBytes;
        const Index lastInside = isPointwise(m_window)        ? INT64_MAX
                                 : y >= 0 && y < input.height ? input.width - m_window.width
                                                              : -1;
        const char *line = input.data + (image * input.height + std::clamp<Index>(y, 0, input.height - 1)) *
                                            input.width * bytes;
        for (const char *&pointer : pointers) {
            pointer = left >= 0 && left <= lastInside ? line + left * bytes : withZeros(input, line, y, left);
            left += step;
        }
    }

    /// Where the kernel hangs over the edge, its row is copied out.
    const char *withZeros(const View &input, const char *line, Index y, Index left)
    {
        const Index bytes = input.pixelBytes;
        const Index from = std::max<Index>(-left, 0);
        const Index to = y >= 0 && y < input.height ? std::min(m_window.width, input.width - left) : 0;
        char *copy = std::exchange(m_nextEdge, m_nextEdge + m_window.width * bytes);
        std::memset(copy, 0, m_window.width * bytes);
        if (to > from)
            std::memcpy(copy + from * bytes, line + (left + from) * bytes, (to - from) * bytes);
        return copy;
    }

    Window m_window = {};
    std::vector<const char *> m_rows;
    std::vector<char> m_edges;
    char *m_nextEdge = nullptr;
    Index m_pixels = 0;
};

/// Runs are multiplied in groups whose weights stay in the second-level cache.
constexpr Index longestGroup = 768;

void listRuns(const std::vector<View> &parts, const Window &window, const Patches &patches,
              std::vector<Run> &runs)
{
    runs.clear();
    for (Index source = 0; source < Index(parts.size()) * window.height; ++source) {
        const View &part = parts[source / window.height];
        const Index words = window.width * part.channels / (part.isBf16 ? 2 : 1);
        for (Index start = 0; start < words; start += longestGroup)
            runs.push_back({patches.rows(source), 4 * start, std::min(longestGroup, words - start)});
    }
}

void multiplyRuns(const Panels &panels, const std::vector<Run> &runs, Product product)
{
    for (auto run = runs.begin(); run != runs.end(); product.accumulates = true) {
        product.runs = &*run;
        Index length = 0;
        for (product.runCount = 0; run != runs.end() && length + run->length <= longestGroup;
             ++product.runCount)
            length += run++->length;
        panels.kernels.multiply(product);
        product.weights += length * panels.width;
    }
}

Tile tileAt(Index index, const View &maps)
{
    const Index across = roundUp(maps.width, tileSide) / tileSide;
    const Index down = roundUp(maps.height, tileSide) / tileSide;
    return {index / across / down, index / across % down * tileSide, index % across * tileSide};
}

} // namespace

Panels::Panels(const Filter &filter, const Kernels &available)
    : kernels(available), window(windowOf(sizeOf(filter.weight), filter.stride, filter.padding)),
      vectors(vectorsFor(filter.weight.size(0), available)), width(Index(vectors) * available.lanes),
      count(roundUp(filter.weight.size(0), width) / width), depth(filter.weight[0].numel()),
      weights(filter.weight.new_zeros({count, depth, width})), bias(filter.bias.new_zeros(count * width))
{
    const Index outputs = filter.weight.size(0);
    const Index inputs = filter.weight.size(1);
    const Index taps = depth / inputs;
    bias.narrow(0, 0, outputs).copy_(filter.bias);
    const at::Tensor source = filter.weight.contiguous();
    runInParallel(count, [&](Index panel) {
        const float *from = source.data_ptr<float>() + panel * width * depth;
        float *to = weights.data_ptr<float>() + panel * width * depth;
        const Index used = std::min(width, outputs - panel * width);
        for (Index i = 0; i < depth; ++i) {
            float *line = to + (i % taps * inputs + i / taps) * width;
            for (Index output = 0; output < used; ++output)
                line[output] = from[output * depth + i];
        }
    });
}

at::Tensor Panels::paired() const
{
    return weights.to(at::kBFloat16).view({count, depth / 2, 2, width}).transpose(2, 3).contiguous();
}

at::Tensor Panels::transformed() const
{
    const Index size = depth / 9 * width;
    at::Tensor terms = weights.new_empty({count, termCount, size});
    runInParallel(count, [&](Index panel) {
        kernels.transformWeights(weights.data_ptr<float>() + panel * 9 * size,
                                 terms.data_ptr<float>() + panel * termCount * size, size);
    });
    return terms;
}

void convolveDirectly(const Panels &panels, const at::Tensor &weights, const std::vector<View> &parts,
                      std::int64_t images, const Sink &sink)
{
    const bool isBf16 = parts.front().isBf16;
    const Index rows = panels.kernels.rows[panels.vectors];
    const Index pixels = images * sink.output.height * sink.output.width;
    const Index share = shareOf(pixels, 120, rows);
    const Index panelSize = panels.depth * panels.width / (isBf16 ? 2 : 1);
    const auto *allWeights = static_cast<const float *>(weights.data_ptr());
    runInParallel(roundUp(pixels, share) / share, [&](Index block) {
        thread_local Patches patches;
        thread_local std::vector<Run> runs;
        const Index first = block * share;
        const Index count = std::min(share, pixels - first);
        patches.locate(parts, panels.window, sink.output, first, count, roundUp(count, rows));
        listRuns(parts, panels.window, patches, runs);
        float *sums = scratch(share * panels.width);
        for (Index panel = 0; panel < panels.count; ++panel) {
            multiplyRuns(panels, runs,
                         {nullptr, 0, roundUp(count, rows), allWeights + panel * panelSize, panels.vectors,
                          isBf16, sums});
            panels.kernels.finish(sink, sums, first, count, panel * panels.width, panels.width);
        }
    });
}

std::int64_t tileCount(Pair size)
{
    return roundUp(size[0], tileSide) / tileSide * (roundUp(size[1], tileSide) / tileSide);
}

void convolveByWinograd(const Panels &panels, const at::Tensor &transformed, const View &input,
                        std::int64_t images, const Sink &sink)
{
    const Kernels &kernels = panels.kernels;
    const Index rows = kernels.rows[panels.vectors];
    const Index tiles = images * tileCount({input.height, input.width});
    // Few tiles at a time stay in the cache, but weights that do not fit there are better shared among many.
    const Index share = shareOf(tiles, transformed.nbytes() > 512 * 1024 ? 48 : 2 * rows, rows);
    // The extra cache line keeps the 36 terms from competing for the same sets of the cache.
    const Index inputStride = share * input.channels + 16;
    const Index sumStride = share * panels.width + 16;
    const std::vector<char> zeros(input.channels * sizeof(float));
    const float *weights = transformed.data_ptr<float>();
    runInParallel(roundUp(tiles, share) / share, [&](Index block) {
        const Index first = block * share;
        const Index count = std::min(share, tiles - first);
        float *terms = scratch(termCount * (inputStride + sumStride));
        float *sums = terms + termCount * inputStride;
        thread_local std::vector<const char *> starts;
        starts.assign(roundUp(count, rows), reinterpret_cast<const char *>(terms));
        for (Index i = 0; i < count; ++i) {
            kernels.transformInput(input, tileAt(first + i, input), zeros.data(), terms + i * input.channels,
                                   inputStride);
            starts[i] = reinterpret_cast<const char *>(terms + i * input.channels);
        }
        for (Index panel = 0; panel < panels.count; ++panel) {
            for (Index term = 0; term < termCount; ++term) {
                const Run run{starts.data(), 4 * term * inputStride, input.channels};
                kernels.multiply({&run, 1, Index(starts.size()),
                                  weights + (panel * termCount + term) * input.channels * panels.width,
                                  panels.vectors, false, sums + term * sumStride});
            }
            for (Index i = 0; i < count; ++i)
                kernels.transformOutput(sink, tileAt(first + i, input), sums + i * panels.width, sumStride,
                                        panel * panels.width, panels.width);
        }
    });
}

} // namespace sortie::vision
