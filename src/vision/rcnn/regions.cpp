#include "vision/rcnn/regions.h"

#include "detection/nms.h"
#include "vision/image/resample.h"
#include "vision/nn/native.h"

namespace sortie::vision {
namespace {

using detection::Box;

float strideOf(std::size_t level)
{
    return float(4 << level);
}

/// The anchors with the highest logits, as positions among all of the level's.
std::vector<std::pair<float, std::int64_t>> bestAnchors(const Cells &cells, std::int64_t perCell,
                                                        std::size_t count)
{
    std::vector<std::pair<float, std::int64_t>> ranked;
    ranked.reserve(cells.count() * perCell);
    for (std::int64_t cell = 0; cell < cells.count(); ++cell) {
        for (std::int64_t anchor = 0; anchor < perCell; ++anchor) {
            if (std::isfinite(cells[cell][anchor]))
                ranked.emplace_back(-cells[cell][anchor], cell * perCell + anchor);
        }
    }
    count = std::min(count, ranked.size());
    std::ranges::partial_sort(ranked, ranked.begin() + std::ptrdiff_t(count));
    ranked.resize(count);
    return ranked;
}

struct Tap {
    int cell;
    float weight;
};

/// For each bin along one axis, the cells that it is averaged from. Bilinear samples on a regular grid
/// separate into the two axes, so a cell is read once however many samples touch it.
std::vector<std::vector<Tap>> tapsAlong(float from, float to, int cells, const Pooling &pooling)
{
    const float start = from - (pooling.isAligned ? 0.5F : 0);
    const float bin = (pooling.isAligned ? to - from : std::max(to - from, 1.F)) / float(pooling.side);
    const int samples = pooling.samples > 0 ? pooling.samples : int(std::ceil(bin));
    std::vector<std::vector<Tap>> bins(pooling.side);
    for (std::size_t i = 0; i < bins.size(); ++i) {
        const auto add = [&taps = bins[i], samples](int cell, float weight) {
            const auto known = std::ranges::find(taps, cell, &Tap::cell);
            (known == taps.end() ? taps.emplace_back(Tap{cell, 0}) : *known).weight +=
                weight / float(samples);
        };
        for (int sample = 0; sample < samples; ++sample) {
            const float position = start + float(i) * bin + (float(sample) + 0.5F) * bin / float(samples);
            if (position < -1 || position > float(cells))
                continue;
            const Blend blend(position, cells);
            add(blend.low, 1 - blend.share);
            add(blend.high, blend.share);
        }
    }
    return bins;
}

void addScaled(float *__restrict sums, const float *__restrict values, float weight, std::int64_t count)
{
    for (std::int64_t i = 0; i < count; ++i)
        sums[i] += weight * values[i];
}

/// The FPN paper's rule: a region of 224 pixels belongs to the level of stride 16.
std::size_t levelFor(const Box &region)
{
    const float level = std::floor(2 + std::log2(std::sqrt(region.area()) / 224) + 1e-6F);
    return level > 0 ? std::size_t(std::min(level, 3.F)) : 0;
}

} // namespace

Box applyDeltas(const Box &box, const float *deltas, const DeltaWeights &weights)
{
    const float mostGrowth = std::log(1000.F / 16);
    const float x = deltas[0] / weights[0] * box.width() + (box.x1 + box.width() / 2);
    const float y = deltas[1] / weights[1] * box.height() + (box.y1 + box.height() / 2);
    const float width = std::exp(std::min(deltas[2] / weights[2], mostGrowth)) * box.width();
    const float height = std::exp(std::min(deltas[3] / weights[3], mostGrowth)) * box.height();
    return detection::Box{x - width / 2, y - height / 2, x + width / 2, y + height / 2};
}

std::vector<Box> propose(const RcnnNetwork &network, const RcnnSettings &settings, const Pyramid &pyramid,
                         cv::Size canvas, cv::Size image)
{
    // Suppression is within each level, so levels stand in for classes.
    detection::Detections candidates;
    for (std::size_t level = 0; level < pyramid.size(); ++level) {
        const Cells cells(network.proposer(pyramid[level]).joined());
        const std::vector<Box> anchors = anchorsOf(settings, level);
        cv::Point2f step(strideOf(level), strideOf(level));
        // torchvision divides the sizes, which at the top level can give less than the stride.
        if (settings.trainer == Trainer::Torchvision)
            step = cv::Point(canvas.width / int(cells.width), canvas.height / int(cells.height));
        for (const auto &[negated, index] :
             bestAnchors(cells, network.anchorCount, settings.proposalsPerLevel)) {
            const auto [cell, which] = std::div(index, network.anchorCount);
            const auto [row, column] = std::div(cell, cells.width);
            const float x = (float(column) + settings.anchorOffset) * step.x;
            const float y = (float(row) + settings.anchorOffset) * step.y;
            const Box &anchor = anchors[which];
            const Box box =
                applyDeltas({anchor.x1 + x, anchor.y1 + y, anchor.x2 + x, anchor.y2 + y},
                            cells[cell] + network.anchorCount + 4 * which, settings.proposalWeights)
                    .clipped(image.width, image.height);
            if (box.width() > settings.smallestProposal && box.height() > settings.smallestProposal)
                candidates.push_back({int(level), -negated, box});
        }
    }
    std::vector<Box> regions;
    for (const std::size_t i :
         detection::suppress(candidates, {-INFINITY, settings.proposalIou, settings.proposalCount}))
        regions.push_back(candidates[i].box);
    return regions;
}

at::Tensor poolRegions(const std::vector<Cells> &levels, std::span<const Box> regions, const Pooling &pooling)
{
    const std::int64_t channels = levels.front().channels;
    requireFit(
        std::ranges::all_of(levels, [channels](const Cells &level) { return level.channels == channels; }));
    at::Tensor pooled = emptyMaps(std::int64_t(regions.size()), channels, pooling.side, pooling.side);
    float *const start = pooled.data_ptr<float>();
    runInParallel(std::int64_t(regions.size()), [&](std::int64_t i) {
        const Box &box = regions[i];
        const Cells &cells = levels[levelFor(box)];
        const float stride = strideOf(levelFor(box));
        const auto columns = tapsAlong(box.x1 / stride, box.x2 / stride, int(cells.width), pooling);
        float *bin = start + i * pooling.side * pooling.side * channels;
        for (const std::vector<Tap> &down :
             tapsAlong(box.y1 / stride, box.y2 / stride, int(cells.height), pooling)) {
            for (const std::vector<Tap> &across : columns) {
                std::fill_n(bin, channels, 0.F);
                for (const Tap &y : down) {
                    for (const Tap &x : across)
                        addScaled(bin, cells[y.cell * cells.width + x.cell], y.weight * x.weight, channels);
                }
                bin += channels;
            }
        }
    });
    return pooled;
}

} // namespace sortie::vision
