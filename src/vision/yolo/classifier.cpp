#include "vision/yolo/classifier.h"

#include "vision/image/resample.h"
#include "vision/nn/batches.h"
#include "vision/nn/gradients.h"

#include <opencv2/imgproc.hpp>

namespace sortie::vision {
namespace {

/// What a classifier sees of an image.
struct Square {
    cv::Mat pixels;
    cv::Rect2f area;
};

Square cutThenShrunk(const cv::Mat &bgr, int size)
{
    const int side = std::min(bgr.cols, bgr.rows);
    const cv::Rect area((bgr.cols - side) / 2, (bgr.rows - side) / 2, side, side);
    Square square{.area = area};
    cv::resize(bgr(area), square.pixels, {size, size});
    return square;
}

Square shrunkThenCut(const cv::Mat &bgr, std::int64_t size)
{
    const int side = std::min(bgr.cols, bgr.rows);
    const cv::Size2l scaled(size * bgr.cols / side, size * bgr.rows / side);
    const auto margin = [size](std::int64_t whole) { return std::llrint(double(whole - size) / 2); };
    const cv::Rect_<std::int64_t> window(margin(scaled.width), margin(scaled.height), size, size);
    const float across = float(bgr.cols) / float(scaled.width);
    const float down = float(bgr.rows) / float(scaled.height);
    return {resampleSmoothly(bgr, scaled, window),
            {float(window.x) * across, float(window.y) * down, float(size) * across, float(size) * down}};
}

class Classifier : public Model {
public:
    Classifier(detection::ModelInfo info, ClassifierSetup setup)
        : Model(std::move(info)), m_setup(std::move(setup))
    {
    }

    detection::Prediction predict(const cv::Mat &bgr, const detection::PredictRequest & /*request*/) override
    {
        return bestOf(numbersOf(m_setup.network(inputOf(squareOf(bgr)))));
    }

    [[nodiscard]] bool takesBatches() const override { return m_setup.batchDevice.has_value(); }

    [[nodiscard]] cv::Mat prepare(const cv::Mat &bgr,
                                  const detection::PredictRequest & /*request*/) const override
    {
        return takesBatches() ? squareOf(bgr).pixels : bgr;
    }

    std::vector<detection::Prediction> predictBatch(std::span<const BatchInput> inputs) override
    {
        if (!m_setup.batchDevice)
            return Model::predictBatch(inputs);
        const at::Device device = *m_setup.batchDevice;
        std::vector<cv::Mat> images(inputs.size());
        std::ranges::transform(inputs, images.begin(), &BatchInput::pixels);
        std::vector<detection::Prediction> predictions;
        forEachBatch(images.size(), {info().size, info().size},
                     [&](std::size_t first, std::size_t count, std::int64_t slots) {
                         const at::Tensor scores =
                             m_setup
                                 .network(batchFrom(std::span(images).subspan(first, count), slots,
                                                    m_setup.colours, device))
                                 .cpu();
                         for (std::size_t i = 0; i < count; ++i)
                             predictions.push_back(bestOf(numbersOf(scores[std::int64_t(i)])));
                     });
        return predictions;
    }

    detection::Explanation explain(const cv::Mat &bgr, const detection::ExplainRequest &request,
                                   const ReportProgress &report) override
    {
        const Square square = squareOf(bgr);
        const auto score = [this, id = request.targets.front().classId](const at::Tensor &input) {
            return m_setup.network(input)[0][id];
        };
        detection::Explanation map = integrateGradients(score, inputOf(square), request.steps, report);
        map.area = {square.area.x, square.area.y, square.area.br().x, square.area.br().y};
        return map;
    }

private:
    [[nodiscard]] detection::Prediction bestOf(const std::vector<float> &scores) const
    {
        detection::Detections classes;
        for (std::size_t id = 0; id < scores.size(); ++id) {
            if (std::isfinite(scores[id]))
                classes.push_back({int(id), scores[id]});
        }
        std::ranges::stable_sort(classes, std::greater(), &detection::Detection::score);
        classes.resize(std::min<std::size_t>(classes.size(), info().maxDetections));
        return {.detections = std::move(classes)};
    }

    [[nodiscard]] Square squareOf(const cv::Mat &bgr) const
    {
        return m_setup.dialect == Dialect::Yolov5 ? cutThenShrunk(bgr, info().size)
                                                  : shrunkThenCut(bgr, info().size);
    }

    [[nodiscard]] at::Tensor inputOf(const Square &square) const
    {
        return inputFrom(square.pixels, m_setup.colours, square.pixels.size());
    }

    ClassifierSetup m_setup;
};

} // namespace

std::unique_ptr<Model> makeClassifier(detection::ModelInfo info, ClassifierSetup setup)
{
    info.task = detection::Task::Classify;
    info.usesNms = false;
    info.maxDetections = 5;
    return std::make_unique<Classifier>(std::move(info), std::move(setup));
}

} // namespace sortie::vision
