#include "vision/rcnn/rcnn.h"

#include "detection/nms.h"
#include "vision/image/maskpaste.h"
#include "vision/image/resample.h"
#include "vision/nn/convolution.h"
#include "vision/nn/native.h"
#include "vision/rcnn/regions.h"

namespace sortie::vision {
namespace {

using detection::Box;
using detection::Detections;

Box scaled(const Box &box, cv::Size from, cv::Size to)
{
    const float x = float(to.width) / float(from.width);
    const float y = float(to.height) / float(from.height);
    return Box{box.x1 * x, box.y1 * y, box.x2 * x, box.y2 * y}.clipped(to.width, to.height);
}

/// Where a grid of `cells` with a border of one more lies, for a box from `low` to `high`.
GridAxis borderedAxis(float low, float high, int cells, Trainer trainer)
{
    if (trainer == Trainer::Detectron2)
        return {low - (high - low) / float(cells), float(cells) / (high - low)};
    // torchvision cuts both ends to whole pixels, and counts the last one in.
    const float centre = (high + low) / 2;
    const float reach = (high - low) / 2 * (float(cells + 2) / float(cells));
    const float first = std::trunc(centre - reach);
    return {first, float(cells + 2) / (std::trunc(centre + reach) - first + 1)};
}

detection::Mask pasted(const Cells &logits, std::int64_t region, std::int64_t channel, const Box &box,
                       cv::Size image, Trainer trainer)
{
    cv::Mat1f grid(int(logits.height) + 2, int(logits.width) + 2, 0.F);
    std::int64_t cell = region * logits.height * logits.width;
    for (int y = 1; y <= logits.height; ++y) {
        for (int x = 1; x <= logits.width; ++x)
            grid(y, x) = 1 / (1 + std::exp(-logits[cell++][channel]));
    }
    const GridAxis across = borderedAxis(box.x1, box.x2, int(logits.width), trainer);
    const GridAxis down = borderedAxis(box.y1, box.y2, int(logits.height), trainer);
    const cv::Point corner(cvFloor(across.origin), cvFloor(down.origin));
    const cv::Point end(cvCeil(across.origin + float(grid.cols) / across.cellsPerPixel),
                        cvCeil(down.origin + float(grid.rows) / down.cellsPerPixel));
    return pasteMask(grid, across, down, 0.5F, {corner, end}, image);
}

class Rcnn : public Model {
public:
    Rcnn(detection::ModelInfo info, RcnnNetwork network, RcnnSettings settings, Runtime runtime)
        : Model(std::move(info)), m_network(std::move(network)), m_settings(std::move(settings)),
          m_runtime(runtime)
    {
    }

    detection::Prediction predict(const cv::Mat &bgr, const detection::PredictRequest &request) override
    {
        const cv::Mat resized = resize(bgr);
        const cv::Size canvas(int(roundUp(resized.cols, 32)), int(roundUp(resized.rows, 32)));
        const Pyramid pyramid =
            m_network.backbone(inputFrom(resized, m_settings.colours, canvas).to(m_runtime.device));
        const std::vector<Box> regions = propose(m_network, m_settings, pyramid, canvas, resized.size());
        const std::vector<Cells> levels(pyramid.begin(), pyramid.end() - 1);

        Detections candidates = classify(levels, regions, resized.size(), request.confidence);
        float bestCut = 0;
        std::vector<std::size_t> kept = detection::suppress(
            candidates, {request.confidence, request.iou, info().maxDetections}, &bestCut);
        std::erase_if(kept, [&](std::size_t i) { return candidates[i].box.area() <= 0; });
        std::vector<Box> keptRegions(kept.size());
        std::ranges::transform(kept, keptRegions.begin(), [&](std::size_t i) { return candidates[i].box; });
        for (detection::Detection &candidate : candidates)
            candidate.box = scaled(candidate.box, resized.size(), bgr.size());
        if (request.masks && m_network.maskHead)
            addMasks(levels, keptRegions, kept, bgr.size(), candidates);

        if (request.output == detection::Output::Candidates) {
            std::erase_if(candidates,
                          [](const detection::Detection &found) { return found.box.area() <= 0; });
            return {.detections = std::move(candidates)};
        }
        Detections detections(kept.size());
        std::ranges::transform(kept, detections.begin(),
                               [&](std::size_t i) { return std::move(candidates[i]); });
        return {.detections = std::move(detections), .bestCut = bestCut};
    }

private:
    [[nodiscard]] cv::Mat resize(const cv::Mat &bgr) const
    {
        const double longest = double(std::clamp<std::int64_t>(m_settings.longerSide, info().size, 16384));
        const double gain = std::min(double(info().size) / std::min(bgr.cols, bgr.rows),
                                     longest / std::max(bgr.cols, bgr.rows));
        const bool isTorchvision = m_settings.trainer == Trainer::Torchvision;
        const auto side = [&](int pixels) {
            return std::max(int(pixels * gain + (isTorchvision ? 0 : 0.5)), 1);
        };
        const cv::Size size(side(bgr.cols), side(bgr.rows));
        return isTorchvision ? resampleExactly(bgr, size)
                             : resampleSmoothly(bgr, size, {0, 0, size.width, size.height});
    }

    /// Runs a head on the regions, a batch at a time so that the memory stays small.
    void inBatches(const Layer &head, const Pooling &pooling, const std::vector<Cells> &levels,
                   std::span<const Box> regions,
                   const std::function<void(std::size_t, const Cells &, std::int64_t)> &take) const
    {
        const auto batch = std::size_t(std::max<std::int64_t>(25'000 / (pooling.side * pooling.side), 1));
        for (std::size_t first = 0; first < regions.size(); first += batch) {
            const auto some = regions.subspan(first, std::min(batch, regions.size() - first));
            const Cells answers(head(m_runtime.place(poolRegions(levels, some, pooling))).joined());
            for (std::size_t i = 0; i < some.size(); ++i)
                take(first + i, answers, std::int64_t(i));
        }
    }

    /// Every class of every region that scores above `confidence`, best first.
    [[nodiscard]] Detections classify(const std::vector<Cells> &levels, const std::vector<Box> &regions,
                                      cv::Size image, float confidence) const
    {
        const bool isTorchvision = m_settings.trainer == Trainer::Torchvision;
        const float smallest = isTorchvision ? 1e-2F : 0;
        Detections candidates;
        const auto take = [&](std::size_t region, const Cells &answers, std::int64_t row) {
            const std::span logits(answers[row], m_network.logitCount);
            const float highest = std::ranges::max(logits);
            float total = 0;
            for (const float logit : logits)
                total += std::exp(logit - highest);
            for (int id = info().firstClass; id < int(info().names.size()); ++id) {
                const float score = std::exp(logits[id] - highest) / total;
                if (!(score > confidence))
                    continue;
                const float *deltas = answers[row] + logits.size() + (m_network.deltaCount == 4 ? 0 : 4 * id);
                const Box box = applyDeltas(regions[region], deltas, m_settings.boxWeights)
                                    .clipped(image.width, image.height);
                if (box.width() >= smallest && box.height() >= smallest)
                    candidates.push_back({id, score, box});
            }
        };
        inBatches(m_network.boxHead, m_settings.boxPooling, levels, regions, take);
        std::ranges::stable_sort(candidates, std::greater(), &detection::Detection::score);
        return candidates;
    }

    void addMasks(const std::vector<Cells> &levels, const std::vector<Box> &regions,
                  const std::vector<std::size_t> &kept, cv::Size image, Detections &candidates) const
    {
        const auto take = [&](std::size_t region, const Cells &logits, std::int64_t row) {
            detection::Detection &found = candidates[kept[region]];
            requireFit(logits.channels == 1 || found.classId < logits.channels);
            found.mask = pasted(logits, row, logits.channels == 1 ? 0 : found.classId, found.box, image,
                                m_settings.trainer);
        };
        inBatches(m_network.maskHead, m_settings.maskPooling, levels, regions, take);
    }

    RcnnNetwork m_network;
    RcnnSettings m_settings;
    Runtime m_runtime;
};

} // namespace

std::unique_ptr<Model> makeRcnn(detection::ModelInfo info, RcnnNetwork network, RcnnSettings settings,
                                Runtime runtime)
{
    return std::make_unique<Rcnn>(std::move(info), std::move(network), std::move(settings), runtime);
}

} // namespace sortie::vision
