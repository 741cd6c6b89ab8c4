#include "detection/nms.h"

#include <cmath>
#include <unordered_map>

namespace sortie::detection {
namespace {

Mask borrowMask(const Detection &wanting, const Detections &candidates)
{
    const Detection *nearest = nullptr;
    float most = 0;
    for (const Detection &other : candidates) {
        if (other.classId != wanting.classId || other.mask.isNull())
            continue;
        if (const float shared = iouOf(wanting.box, other.box); shared > most) {
            most = shared;
            nearest = &other;
        }
    }
    if (!nearest)
        return {};
    const Box &box = wanting.box;
    return cropMask(nearest->mask, int(box.x1), int(box.y1), int(std::ceil(box.x2)), int(std::ceil(box.y2)));
}

} // namespace

std::vector<std::size_t> suppress(const Detections &candidates, const Thresholds &thresholds, float *bestCut)
{
    std::vector<std::size_t> order;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        if (candidates[i].score > thresholds.confidence)
            order.push_back(i);
    }
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return candidates[i].score; });

    std::vector<std::size_t> kept;
    std::unordered_map<int, std::vector<Box>> keptByClass;
    for (const std::size_t i : order) {
        const Box &box = candidates[i].box;
        std::vector<Box> &rivals = keptByClass[candidates[i].classId];
        const auto hides = [&](const Box &rival) { return iouOf(box, rival) > thresholds.iou; };
        if (thresholds.iou < 1 && std::ranges::any_of(rivals, hides))
            continue;
        const bool limitsFaint = thresholds.faintLimit > 0 && candidates[i].score <= usualConfidence;
        if (std::ssize(kept) >= thresholds.maxDetections ||
            (limitsFaint && std::ssize(kept) >= thresholds.faintLimit)) {
            if (bestCut)
                *bestCut = std::max(*bestCut, candidates[i].score);
            break;
        }
        rivals.push_back(box);
        kept.push_back(i);
    }
    return kept;
}

Detections select(const Detections &candidates, const ModelInfo &model, float confidence, float iou,
                  int width, int height, float *bestCut)
{
    if (model.task == Task::Classify)
        return candidates;
    Detections chosen;
    for (const std::size_t i :
         suppress(candidates, {confidence, model.usesNms ? iou : 1, model.maxDetections}, bestCut)) {
        Detection &detection = chosen.emplace_back(candidates[i]);
        detection.box = detection.box.clipped(width, height);
        if (model.task == Task::Segment && detection.mask.isNull())
            detection.mask = borrowMask(detection, candidates);
    }
    return chosen;
}

} // namespace sortie::detection
