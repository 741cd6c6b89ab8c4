#include "models/matching.h"

namespace sortie::models {

using namespace detection;

const Shape Shape::Boxes{[](const Detection &a, const Target &b) -> double { return iouOf(a.box, b.box); }};
const Shape Shape::Masks{[](const Detection &a, const Target &b) -> double { return iouOf(a.mask, b.mask); }};

Matcher::Matcher(const Detections &detections, const Targets &targets, Shape shape) : m_targets(targets)
{
    for (const Detection &found : detections) {
        Claim &claim = m_claims.emplace_back();
        for (std::size_t i = 0; i < targets.size(); ++i) {
            const Target &target = targets[i];
            const double shared = sharedArea(found.box, target.box);
            if (target.classId != found.classId || shared <= 0)
                continue;
            if (target.isCrowd) {
                claim.shareInCrowd = std::max(claim.shareInCrowd, shared / found.box.area());
                continue;
            }
            const double iou = shape.iou(found, target);
            if (iou > claim.iou) {
                claim.target = i;
                claim.iou = iou;
            }
        }
    }
}

std::vector<Verdict> Matcher::verdicts(double iou) const
{
    std::vector<Verdict> verdicts;
    std::vector<bool> isTaken(m_targets.size());
    for (const Claim &claim : m_claims) {
        if (claim.iou >= iou && !isTaken[claim.target]) {
            isTaken[claim.target] = true;
            verdicts.push_back(Verdict::Correct);
        } else {
            verdicts.push_back(claim.shareInCrowd >= iou ? Verdict::Unjudged : Verdict::FalsePositive);
        }
    }
    return verdicts;
}

Judgement Matcher::judge(double iou) const
{
    Judgement judgement{verdicts(iou), {}, {}};
    for (std::size_t i = 0; i < m_targets.size(); ++i) {
        const auto findsIt = [&](const Claim &claim) { return claim.target == i && claim.iou >= iou; };
        if (!m_targets[i].isCrowd)
            (std::ranges::any_of(m_claims, findsIt) ? judgement.found : judgement.missed)
                .push_back(m_targets[i]);
    }
    return judgement;
}

} // namespace sortie::models
