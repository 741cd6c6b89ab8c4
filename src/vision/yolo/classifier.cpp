#include "vision/yolo/classifier.h"

#include "vision/image/resample.h"

#include <opencv2/imgproc.hpp>

namespace sortie::vision {
namespace {

cv::Mat cutThenShrunk(const cv::Mat &bgr, int size)
{
    const int side = std::min(bgr.cols, bgr.rows);
    cv::Mat square;
    cv::resize(bgr({(bgr.cols - side) / 2, (bgr.rows - side) / 2, side, side}), square, {size, size});
    return square;
}

cv::Mat shrunkThenCut(const cv::Mat &bgr, std::int64_t size)
{
    const int side = std::min(bgr.cols, bgr.rows);
    const cv::Size2l scaled(size * bgr.cols / side, size * bgr.rows / side);
    const auto margin = [size](std::int64_t whole) { return std::llrint(double(whole - size) / 2); };
    return resampleSmoothly(bgr, scaled, {margin(scaled.width), margin(scaled.height), size, size});
}

class Classifier : public Model {
public:
    Classifier(detection::ModelInfo info, ClassifierSetup setup)
        : Model(std::move(info)), m_setup(std::move(setup))
    {
    }

    detection::Detections predict(const cv::Mat &bgr, const detection::PredictRequest & /*request*/) override
    {
        const cv::Mat square = m_setup.dialect == Dialect::Yolov5 ? cutThenShrunk(bgr, info().size)
                                                                  : shrunkThenCut(bgr, info().size);
        const std::vector<float> scores =
            numbersOf(m_setup.network(inputFrom(square, m_setup.colours, square.size())));
        detection::Detections classes;
        for (std::size_t id = 0; id < scores.size(); ++id) {
            if (std::isfinite(scores[id]))
                classes.push_back({int(id), scores[id]});
        }
        std::ranges::stable_sort(classes, std::greater(), &detection::Detection::score);
        classes.resize(std::min<std::size_t>(classes.size(), info().maxDetections));
        return classes;
    }

private:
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
