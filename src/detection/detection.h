#pragma once

#include "base/message.h"
#include "detection/mask.h"

#include <algorithm>
#include <array>

namespace sortie::detection {

/// In the image's own pixels, after its EXIF rotation.
struct Box {
    float x1 = 0;
    float y1 = 0;
    float x2 = 0;
    float y2 = 0;

    [[nodiscard]] float width() const { return x2 - x1; }
    [[nodiscard]] float height() const { return y2 - y1; }
    [[nodiscard]] float area() const { return width() * height(); }
    [[nodiscard]] Box clipped(int imageWidth, int imageHeight) const
    {
        const auto clip = [](float value, int limit) { return std::clamp(value, 0.F, float(limit)); };
        return {clip(x1, imageWidth), clip(y1, imageHeight), clip(x2, imageWidth), clip(y2, imageHeight)};
    }
    bool operator==(const Box &) const = default;
};

inline float sharedArea(const Box &a, const Box &b)
{
    const float width = std::min(a.x2, b.x2) - std::max(a.x1, b.x1);
    const float height = std::min(a.y2, b.y2) - std::max(a.y1, b.y1);
    return width > 0 && height > 0 ? width * height : 0;
}

/// Intersection over union.
inline float iouOf(const Box &a, const Box &b)
{
    const float both = sharedArea(a, b);
    return both > 0 ? both / (a.area() + b.area() - both) : 0;
}

struct Detection {
    int classId = 0; ///< The trainer's own number.
    float score = 0;
    Box box;   ///< All zero from a classifier.
    Mask mask; ///< Null unless the model segments.

    bool operator==(const Detection &) const = default;
};

using Detections = std::vector<Detection>;

enum class Task : std::uint8_t { Detect, Segment, Classify };
enum class Precision : std::uint8_t { Fp32, Bf16, Fp16 };
/// In the order of Precision.
inline constexpr std::array precisionNames{"fp32", "bf16", "fp16"};

/// The trainers' threshold for a prediction. What scores no more than this is faint.
inline constexpr float usualConfidence = 0.25F;
/// Far above any ordinary crowd. It only bounds the work that a model which fires everywhere can cause.
inline constexpr int usualMaxDetections = 10'000;
inline constexpr int largestMaxDetections = 1'000'000;
inline constexpr int smallestInputSize = 16;
inline constexpr int largestInputSize = 8192;

/// What the worker found out about a checkpoint.
struct ModelInfo {
    std::string family; ///< For people: "YOLO11", "Mask R-CNN (Detectron2)".
    Task task = Task::Detect;
    std::vector<std::string> names; ///< One for every class number, from 0.
    int firstClass = 0;             ///< 1 where class 0 is the background, as in torchvision.
    bool namesAreGuessed = false;   ///< The file holds none, and none were given.
    int size = 640;                 ///< The input size in use.
    bool sizeIsShorterSide = false; ///< As for R-CNN; otherwise it is the longer side.
    bool sizeIsFixed = false;       ///< A traced export takes no other.
    bool usesNms = true;            ///< Not classifiers, nor end-to-end heads such as YOLO26's.
    float defaultIou = 0.45F;
    float validationConfidence = 0.001F; ///< The thresholds of the trainer's own validation.
    float validationIou = 0.7F;
    int maxDetections = usualMaxDetections;
    bool maxDetectionsIsFixed = false; ///< An export that lists its best objects has the limit built in.
    bool isSingleClass = false;        ///< It was trained to take every labelled class for its first.
    std::int64_t parameters = 0;
    std::string device = "CPU";
    Precision precision = Precision::Fp32; ///< The one in use.
    Precision fastest = Precision::Fp32;   ///< The one other that this device has, if any.
    std::vector<Message> warnings;         ///< Whole sentences, such as a setting that had to be changed.

    /// "class 7" for a number that has no name.
    [[nodiscard]] std::string nameOf(int classId) const
    {
        return classId >= 0 && std::size_t(classId) < names.size() ? names[std::size_t(classId)]
                                                                   : "class " + std::to_string(classId);
    }
};

} // namespace sortie::detection
