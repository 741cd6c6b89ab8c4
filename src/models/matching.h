#pragma once

#include "models/classmapper.h"

namespace sortie::models {

enum class Verdict : std::uint8_t {
    Unjudged, ///< The image has no labels, or the detection lies in a crowd.
    Correct,
    FalsePositive,
};

struct Judgement {
    std::vector<Verdict> verdicts; ///< One for each detection.
    Targets found;
    Targets missed;

    [[nodiscard]] int count(Verdict verdict) const { return int(std::ranges::count(verdicts, verdict)); }
};

/// What is compared. A task with another shape, such as a pose, gives its own measure from 0 to 1.
struct Shape {
    double (*iou)(const detection::Detection &, const Target &);

    static const Shape Boxes;
    static const Shape Masks;
};

/// Pairs detections, given best first, with labels as the YOLO trainers do: each detection claims the label
/// of its class that it overlaps most, and of those that overlap a label enough, the best one gets it.
class Matcher {
public:
    /// `targets` must outlive it.
    Matcher(const detection::Detections &detections, const Targets &targets, Shape shape = Shape::Boxes);

    [[nodiscard]] std::vector<Verdict> verdicts(double iou) const;
    [[nodiscard]] Judgement judge(double iou = 0.5) const;

private:
    struct Claim {
        std::size_t target = 0;
        double iou = 0;
        double shareInCrowd = 0;
    };

    const Targets &m_targets;
    std::vector<Claim> m_claims;
};

} // namespace sortie::models
