#include "vision/yolo/detector.h"

#include "detection/nms.h"
#include "vision/nn/batches.h"
#include "vision/yolo/maskmixer.h"

#include <opencv2/imgproc.hpp>

#include <map>

namespace sortie::vision {
namespace {

using detection::Detections;
using detection::Output;

constexpr int paddingGrey = 114;

/// Best first, and no more than `limit`. A box that is not finite is dropped. Returns the best score that was
/// cut, or 0.
float rank(Findings &findings, std::size_t limit)
{
    std::erase_if(findings.scores, [&](const Findings::Score &score) {
        const detection::Box &box = findings.boxes[score.box];
        return !std::isfinite(box.x1 + box.y1 + box.x2 + box.y2);
    });
    const auto isBetter = [](const Findings::Score &a, const Findings::Score &b) {
        return std::tie(b.value, a.box, a.classId) < std::tie(a.value, b.box, b.classId);
    };
    float bestCut = 0;
    if (findings.scores.size() > limit) {
        std::ranges::nth_element(findings.scores, findings.scores.begin() + std::ptrdiff_t(limit), isBetter);
        bestCut = findings.scores[limit].value;
        findings.scores.resize(limit);
    }
    std::ranges::sort(findings.scores, isBetter);
    return bestCut;
}

/// The trainers keep classes apart by moving each one's boxes far along the diagonal. That rounds them, and
/// the rounding decides IoUs that are close to the threshold.
std::vector<std::size_t> survivors(const Findings &findings, const detection::Thresholds &thresholds,
                                   float &bestCut)
{
    Detections moved;
    moved.reserve(findings.scores.size());
    for (const Findings::Score &score : findings.scores) {
        const auto [x1, y1, x2, y2] = findings.boxes[score.box];
        const float offset = 7680 * float(score.classId);
        moved.push_back({score.classId, score.value, {x1 + offset, y1 + offset, x2 + offset, y2 + offset}});
    }
    return detection::suppress(moved, thresholds, &bestCut);
}

class Detector : public Model {
public:
    Detector(detection::ModelInfo info, DetectorSetup setup)
        : Model(std::move(info)), m_setup(std::move(setup))
    {
    }

    detection::Prediction predict(const cv::Mat &bgr, const detection::PredictRequest &request) override
    {
        const Letterbox letterbox = letterboxFor(bgr.size(), request);
        const at::Tensor input =
            inputFrom(scaled(bgr, letterbox), {}, letterbox.canvas, letterbox.area.tl(), paddingGrey / 255.F);
        return conclude(m_setup.network(input, wantedBy(request)).at(0), bgr.size(), request);
    }

    [[nodiscard]] bool takesBatches() const override { return m_setup.batchDevice.has_value(); }

    [[nodiscard]] cv::Mat prepare(const cv::Mat &bgr, const detection::PredictRequest &request) const override
    {
        if (!takesBatches())
            return bgr;
        const Letterbox letterbox = letterboxFor(bgr.size(), request);
        const cv::Mat inner = scaled(bgr, letterbox);
        cv::Mat canvas(letterbox.canvas, inner.type(), cv::Scalar::all(paddingGrey));
        inner.copyTo(canvas(letterbox.area));
        return canvas;
    }

    std::vector<detection::Prediction> predictBatch(std::span<const BatchInput> inputs) override
    {
        if (!m_setup.batchDevice)
            return Model::predictBatch(inputs);
        const at::Device device = *m_setup.batchDevice;
        // More padding would change the answers, so only images with the same canvas share a batch.
        std::map<std::tuple<int, int, Output, float, bool>, std::vector<std::size_t>> alike;
        for (std::size_t i = 0; i < inputs.size(); ++i) {
            const auto &[pixels, size, request] = inputs[i];
            alike[{pixels.cols, pixels.rows, request->output, request->confidence, request->masks}].push_back(
                i);
        }
        std::vector<detection::Prediction> predictions(inputs.size());
        for (const auto &group : alike) {
            const std::vector<std::size_t> &members = group.second;
            const BatchInput &like = inputs[members.front()];
            forEachBatch(members.size(), like.pixels.size(),
                         [&](std::size_t first, std::size_t count, std::int64_t slots) {
                             std::vector<cv::Mat> images(count);
                             for (std::size_t i = 0; i < count; ++i)
                                 images[i] = inputs[members[first + i]].pixels;
                             std::vector<Findings> findings =
                                 m_setup.network(batchFrom(images, slots, {}, device),
                                                 wantedBy(*like.request, std::ssize(images)));
                             forEachImage(std::ssize(images), [&](std::int64_t i) {
                                 const std::size_t member = members[first + i];
                                 predictions[member] =
                                     conclude(std::move(findings[i]), inputs[member].imageSize,
                                              *inputs[member].request);
                             });
                         });
        }
        return predictions;
    }

private:
    [[nodiscard]] Wanted wantedBy(const detection::PredictRequest &request, std::int64_t images = 1) const
    {
        return {request.confidence, request.output == Output::Validation || !info().usesNms, request.masks,
                images};
    }

    [[nodiscard]] detection::Prediction conclude(Findings findings, cv::Size size,
                                                 const detection::PredictRequest &request) const
    {
        const Letterbox letterbox = letterboxFor(size, request);
        float bestCut = rank(findings, mostCandidates(request));
        // What follows the last row of a full list is unknown, and may be as good as that row.
        if (info().maxDetectionsIsFixed && std::ssize(findings.scores) >= info().maxDetections)
            bestCut = findings.scores.back().value;

        Detections candidates;
        candidates.reserve(findings.scores.size());
        for (const Findings::Score &score : findings.scores)
            candidates.push_back({score.classId, score.value, letterbox.toImage(findings.boxes[score.box])});
        const bool hasMasks = request.masks && findings.prototypes.defined();
        if (request.output == Output::Candidates && !hasMasks)
            return {.detections = std::move(candidates), .bestCut = bestCut};
        const std::vector<std::size_t> kept = survivors(
            findings,
            {request.confidence, info().usesNms ? request.iou : 1, info().maxDetections, request.faintLimit},
            bestCut);
        if (hasMasks)
            addMasks(findings, kept, size, letterbox, request.output, candidates);
        if (request.output != Output::Candidates)
            candidates = answer(candidates, kept, size, request.output == Output::Validation);
        return {.detections = std::move(candidates), .bestCut = bestCut};
    }

    /// The trainers' 30,000, or more where that would not leave room for the ten or so cells that see each
    /// object.
    [[nodiscard]] std::size_t mostCandidates(const detection::PredictRequest &request) const
    {
        const int objects = request.faintLimit > 0 ? std::min(request.faintLimit, info().maxDetections)
                                                   : info().maxDetections;
        return std::size_t(std::max(30'000, 10 * objects));
    }

    [[nodiscard]] Letterbox letterboxFor(cv::Size image, const detection::PredictRequest &request) const
    {
        if (!m_setup.fixedInput.empty())
            return Letterbox::onCanvas(image, m_setup.fixedInput, m_setup.dialect);
        const auto fit =
            request.output == Output::Validation ? Letterbox::forValidation : Letterbox::forPrediction;
        return fit(image, info().size, m_setup.stride, m_setup.dialect);
    }

    [[nodiscard]] cv::Mat scaled(cv::Mat image, const Letterbox &letterbox) const
    {
        if (m_setup.isGrey)
            cv::cvtColor(image, image, cv::COLOR_BGR2GRAY);
        return letterbox.scaled(image);
    }

    void addMasks(const Findings &findings, const std::vector<std::size_t> &kept, cv::Size image,
                  const Letterbox &letterbox, Output output, Detections &candidates) const
    {
        const Cells prototypes(findings.prototypes);
        const auto width = std::size_t(prototypes.channels);
        requireFit(findings.coefficients.size() == findings.boxes.size() * width);
        // Ultralytics crops another way once an image has 50 objects. Candidates are not objects yet.
        const bool rounds =
            m_setup.dialect == Dialect::Ultralytics && (kept.size() < 50 || output == Output::Candidates);
        MaskMixer mixer(prototypes, image, m_setup.dialect, rounds);
        if (output == Output::Validation)
            mixer.placeAs(letterbox);
        for (const std::size_t i : kept) {
            const auto coefficients =
                std::span(findings.coefficients).subspan(findings.scores[i].box * width, width);
            candidates[i].mask =
                mixer.mix(coefficients, candidates[i].box.clipped(image.width, image.height));
        }
    }

    Detections answer(Detections &candidates, const std::vector<std::size_t> &kept, cv::Size image,
                      bool validates) const
    {
        const bool dropsEmptyMasks = m_setup.dialect == Dialect::Ultralytics && !validates;
        Detections detections;
        for (const std::size_t i : kept) {
            detection::Detection &found = candidates[i];
            found.box = found.box.clipped(image.width, image.height);
            if (!dropsEmptyMasks || found.mask.isNull() || found.mask.area() > 0)
                detections.push_back(std::move(found));
        }
        return detections;
    }

    DetectorSetup m_setup;
};

} // namespace

std::unique_ptr<Model> makeDetector(detection::ModelInfo info, DetectorSetup setup)
{
    info.defaultIou = setup.dialect == Dialect::Yolov5 ? 0.45F : 0.7F;
    info.validationIou = setup.dialect == Dialect::Yolov5 ? 0.6F : 0.7F;
    return std::make_unique<Detector>(std::move(info), std::move(setup));
}

} // namespace sortie::vision
