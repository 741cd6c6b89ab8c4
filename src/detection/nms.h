#pragma once

#include "detection/detection.h"

namespace sortie::detection {

struct Thresholds {
    float confidence = 0.25F; ///< A score must be above this.
    float iou = 0.45F; ///< A box goes if its IoU with a better one of its class is higher. 1 keeps all.
    int maxDetections = usualMaxDetections;
    int faintLimit = 0; ///< See PredictRequest.
};

/// Greedy non-maximum suppression within each class. Returns the positions of the candidates that stay, best
/// first; equal scores keep their order. `bestCut` is raised to the best score that a limit left out.
std::vector<std::size_t> suppress(const Detections &candidates, const Thresholds &thresholds,
                                  float *bestCut = nullptr);

/// Turns the candidates of Output::Candidates into the model's answer at these thresholds: suppresses them if
/// the model does, and clips them to the image. One that lacks a mask takes, within its own box, that of
/// the candidate of its class that it overlaps most.
Detections select(const Detections &candidates, const ModelInfo &model, float confidence, float iou,
                  int width, int height, float *bestCut = nullptr);

} // namespace sortie::detection
