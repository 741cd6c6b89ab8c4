#include "vision/nn/model.h"

#include "base/phrase.h"
#include "vision/checkpoint/refusal.h"
#include "vision/nn/occlusion.h"

namespace sortie::vision {

cv::Mat Model::prepare(const cv::Mat &bgr, const detection::PredictRequest & /*request*/) const
{
    return bgr;
}

std::vector<detection::Prediction> Model::predictBatch(std::span<const BatchInput> inputs)
{
    std::vector<detection::Prediction> predictions;
    for (const BatchInput &input : inputs)
        predictions.push_back(predict(input.pixels, *input.request));
    return predictions;
}

detection::Explanation Model::explain(const cv::Mat &bgr, const detection::ExplainRequest &request,
                                      const ReportProgress &report)
{
    return occlude(m_info, std::bind_front(&Model::predict, this), bgr, request, report);
}

std::vector<std::string> namesIn(Value names, std::int64_t count)
{
    const auto textOf = [](Value name) {
        constexpr std::size_t longest = 256;
        return name.isNumber() ? std::to_string(name.integer()) : std::string(name.text().substr(0, longest));
    };
    std::vector<std::string> texts(names.size() > 0 ? count : 0);
    for (std::size_t id = 0; id < texts.size(); ++id)
        texts[id] = textOf(names.at(id));
    for (const auto &[key, name] : names.entries()) {
        if (const std::int64_t id = key.integer(-1); id >= 0 && id < count)
            texts[id] = textOf(name);
    }
    return texts;
}

void assignNames(detection::ModelInfo &info, std::size_t count, std::vector<std::string> fromFile,
                 const std::vector<std::string> &fromUser)
{
    info.names = std::move(fromFile);
    if (!fromUser.empty()) {
        info.names = fromUser;
        if (info.firstClass == 1 && fromUser.size() < count)
            info.names.insert(info.names.begin(), "background");
        if (info.names.size() != count)
            info.warnings.push_back(phrase("The model has %1 classes, but %2 names were given.",
                                           count - info.firstClass, fromUser.size()));
    }
    info.namesAreGuessed = info.namesAreGuessed ? fromUser.empty() : info.names.empty();
    info.names.resize(count);
    for (std::size_t id = 0; id < count; ++id) {
        if (info.names[id].empty())
            info.names[id] = int(id) < info.firstClass ? "background" : "class " + std::to_string(id);
    }
}

void assignSize(detection::ModelInfo &info, std::int64_t usual, int fromUser, int step)
{
    constexpr int smallest = detection::smallestInputSize;
    constexpr int largest = detection::largestInputSize;
    const std::int64_t wanted = fromUser != 0 ? fromUser : usual;
    if (wanted < smallest || wanted > largest)
        throw Refusal(ErrorCode::BadInput,
                      phrase("Set the input size to between %1 and %2, not %3.", smallest, largest, wanted));
    info.size = int((wanted + step - 1) / step * step);
    if (fromUser != 0 && info.size != fromUser)
        info.warnings.push_back(
            phrase("The input size must be a multiple of %1, so %2 is used.", step, info.size));
}

} // namespace sortie::vision
