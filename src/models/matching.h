#pragma once

#include "models/truthmapper.h"

namespace sortie::models {

enum class Verdict : std::uint8_t {
    Unjudged, ///< The picture has no labels, or the detection lies in a crowd.
    Correct,
    FalseAlarm,
};

struct Judgement {
    std::vector<Verdict> verdicts; ///< One for each detection.
    Targets found;
    Targets missed;

    [[nodiscard]] int count(Verdict verdict) const { return int(std::ranges::count(verdicts, verdict)); }
};

enum class Shape { Boxes, Masks };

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
        double overlap = 0;
        double shareInCrowd = 0;
    };

    const Targets &m_targets;
    std::vector<Claim> m_claims;
};

/// A classifier is judged by its first answer.
Judgement judge(const detection::Detections &detections, const Targets &targets, detection::Task task);

} // namespace sortie::models
