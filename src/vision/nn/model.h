#pragma once

#include "detection/messages.h"
#include "vision/checkpoint/value.h"

#include <opencv2/core/mat.hpp>

#include <span>

namespace sortie::vision {

using ReportProgress = std::function<void(detection::WorkDone)>;

/// An image, made ready for a batch.
struct BatchInput {
    cv::Mat pixels;
    cv::Size imageSize;
    const detection::PredictRequest *request = nullptr;
};

/// A network with what its trainer does before and after it.
class Model {
public:
    virtual ~Model() = default;

    [[nodiscard]] const detection::ModelInfo &info() const { return m_info; }
    /// Fills in the detections and what was cut from them.
    virtual detection::Prediction predict(const cv::Mat &bgr, const detection::PredictRequest &request) = 0;
    /// The work on one image that comes before predictBatch(). Several threads may call it at once.
    [[nodiscard]] virtual cv::Mat prepare(const cv::Mat &bgr, const detection::PredictRequest &request) const;
    /// What predict() gives for each image. Unless the model takes batches, it runs them in turn.
    virtual std::vector<detection::Prediction> predictBatch(std::span<const BatchInput> inputs);
    [[nodiscard]] virtual bool takesBatches() const { return false; }
    /// By occlusion, unless the model knows a better way. There is at least one target.
    virtual detection::Explanation explain(const cv::Mat &bgr, const detection::ExplainRequest &request,
                                           const ReportProgress &report);

protected:
    explicit Model(detection::ModelInfo info) : m_info(std::move(info)) {}

private:
    detection::ModelInfo m_info;
};

/// The first `count` names of a list, or of a dictionary by class number. None if there are none.
std::vector<std::string> namesIn(Value names, std::int64_t count);

/// Gives `info` exactly `count` names: the user's, else the file's, else numbers.
void assignNames(detection::ModelInfo &info, std::size_t count, std::vector<std::string> fromFile,
                 const std::vector<std::string> &fromUser);

/// Sets the input size: the user's, else `usual`, rounded up to a multiple of `step`.
void assignSize(detection::ModelInfo &info, std::int64_t usual, int fromUser, int step);

} // namespace sortie::vision
