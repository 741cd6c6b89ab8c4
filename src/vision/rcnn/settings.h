#pragma once

#include "detection/detection.h"
#include "vision/nn/tensors.h"

namespace sortie::vision {

enum class Trainer { Torchvision, Detectron2 };

/// How a region is cut from the pyramid and resampled to a square.
struct Pooling {
    std::int64_t side = 7;
    int samples = 2;        ///< Along each side of a bin; 0 for about one for each cell under it.
    bool isAligned = false; ///< Counts from the cells' centres, not from their corners.
};

using DeltaWeights = std::array<float, 4>;
using NumberRows = std::vector<std::vector<float>>;

inline constexpr std::size_t levelCount = 5;

/// All about an R-CNN that its weights do not say.
struct RcnnSettings {
    Trainer trainer = Trainer::Torchvision;
    Colours colours;
    std::int64_t shorterSide = 800;
    std::int64_t longerSide = 1333; ///< At most.
    double normEpsilon = 1e-5;
    bool usesGroupNorm = false;
    bool stridesIn1x1 = false; ///< The original ResNet strides in a bottleneck's first convolution.
    bool averagesLevels = false;

    /// A row for each level, or one for all.
    NumberRows anchorSizes = {{32}, {64}, {128}, {256}, {512}};
    NumberRows anchorRatios = {{0.5F, 1, 2}};
    float anchorOffset = 0;
    DeltaWeights proposalWeights = {1, 1, 1, 1};
    int proposalsPerLevel = 1000;
    int proposalCount = 1000;
    float proposalIou = 0.7F;
    float smallestProposal = 1e-3F;

    Pooling boxPooling;
    Pooling maskPooling = {14};
    DeltaWeights boxWeights = {10, 10, 5, 5};
    float iou = 0.5F;
    int maxDetections = 100;
};

/// torchvision's defaults, or what a pickled model says of itself.
RcnnSettings torchvisionSettings(Value root);

/// Those of Detectron2's FPN baselines, changed by the config.yaml beside `weightsPath` if there is one.
RcnnSettings detectron2Settings(const std::string &weightsPath, bool isResNeXt,
                                std::vector<Message> &warnings);

/// The anchors of one cell of a level, around the origin.
std::vector<detection::Box> anchorsOf(const RcnnSettings &settings, std::size_t level);

/// COCO's 80 names; with `hasGaps`, at the 91 numbers of its category list.
std::vector<std::string> cocoNames(bool hasGaps);

} // namespace sortie::vision
