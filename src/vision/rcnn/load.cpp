#include "vision/rcnn/load.h"

#include "base/phrase.h"
#include "vision/checkpoint/refusal.h"
#include "vision/rcnn/rcnn.h"

namespace sortie::vision {
namespace {

/// What wrappers such as DistributedDataParallel or Lightning have put before the names.
std::optional<std::string> prefixBefore(const StateDict &entries, std::string_view name)
{
    for (const auto &[key, value] : entries) {
        if (key.ends_with(name))
            return key.substr(0, key.size() - name.size());
    }
    return {};
}

RcnnSettings settingsOf(Value root, Parts &parts, const std::string &path, detection::ModelInfo &info)
{
    if (parts.hasAny("rpn."))
        return torchvisionSettings(root);
    const at::Tensor grouped = parts.buffer("backbone.bottom_up.res2.0.conv2.weight");
    const bool isResNeXt = grouped.defined() && grouped.dim() == 4 && grouped.size(0) != grouped.size(1);
    RcnnSettings settings = detectron2Settings(path, isResNeXt, info.warnings);
    // Without a config: Detectron2's models that normalise their FPN by groups do so in the backbone too.
    settings.usesGroupNorm =
        settings.usesGroupNorm ||
        (parts.has("backbone.fpn_lateral2.norm") && !parts.hasAny("backbone.fpn_lateral2.norm.running_mean"));
    for (const auto &[name, colour] :
         {std::pair{"pixel_mean", &settings.colours.mean}, {"pixel_std", &settings.colours.deviation}}) {
        if (const at::Tensor stored = parts.buffer(name); stored.defined() && stored.numel() == 3)
            std::ranges::copy(numbersOf(stored), colour->begin());
    }
    parts.ignore("proposal_generator.anchor_generator.");
    return settings;
}

void leaveOutOtherHeads(Parts &parts, detection::ModelInfo &info)
{
    for (const auto &[prefix, what] : {std::pair{"roi_heads.keypoint_", fixedPhrase("keypoints")},
                                       {"sem_seg_head.", fixedPhrase("semantic masks")}}) {
        if (parts.hasAny(prefix))
            info.warnings.push_back(
                phrase("The model also finds %L1, which Sortie does not show.", phrase(what)));
        parts.ignore(prefix);
    }
}

void checkAnchors(const RcnnNetwork &network, const RcnnSettings &settings)
{
    for (std::size_t level = 0; level < levelCount; ++level) {
        if (std::int64_t(anchorsOf(settings, level).size()) == network.anchorCount)
            continue;
        refuseUnsupported(
            phrase("The model was trained with %1 anchors of its own for each cell, and the file does "
                   "not say which.",
                   network.anchorCount) +
            " " +
            (settings.trainer == Trainer::Detectron2
                 ? phrase("Put the config.yaml of its training beside it.")
                 : phrase("Save the whole model, with torch.save(model, path), and open that.")));
    }
}

void describe(Value root, const RcnnNetwork &network, const RcnnSettings &settings,
              const detection::LoadRequest &request, detection::ModelInfo &info)
{
    const bool isTorchvision = settings.trainer == Trainer::Torchvision;
    info.task = network.maskHead ? detection::Task::Segment : detection::Task::Detect;
    info.family = std::string(network.maskHead ? "Mask R-CNN" : "Faster R-CNN") +
                  (isTorchvision ? " (torchvision)" : " (Detectron2)");
    info.firstClass = isTorchvision ? 1 : 0;
    info.sizeIsShorterSide = true;
    info.defaultIou = info.validationIou = settings.iou;
    info.validationConfidence = 0.05F;
    if (request.maxDetections <= 0)
        info.maxDetections = settings.maxDetections;
    assignSize(info, settings.shorterSide, request.size, 1);

    const std::int64_t count = network.logitCount - (isTorchvision ? 0 : 1);
    std::vector<std::string> names;
    for (const char *key : {"class_names", "classes", "names"}) {
        const auto listed = std::int64_t(root[key].size());
        if (listed != count && !(listed == count - info.firstClass && root[key].is(Record::Kind::List)))
            continue;
        names = namesIn(root[key], listed);
        names.insert(names.begin(), count - listed, "");
    }
    if (names.empty() && count == (isTorchvision ? 91 : 80)) {
        names = cocoNames(isTorchvision);
        info.namesAreGuessed = true;
    }
    assignNames(info, count, std::move(names), request.names);
}

} // namespace

std::unique_ptr<Model> loadRcnn(Value root, const StateDict &entries, Weights &weights,
                                const detection::LoadRequest &request, detection::ModelInfo info)
{
    std::optional<std::string> prefix = prefixBefore(entries, "rpn.head.cls_logits.weight");
    if (!prefix)
        prefix = prefixBefore(entries, "proposal_generator.rpn_head.objectness_logits.weight");
    if (!prefix)
        return nullptr;
    Parts parts(entries, *prefix, weights);
    if (parts.hasAny("roi_heads.box_head.0.fc1."))
        refuseUnsupported(
            phrase("This is a Cascade R-CNN. Sortie runs the standard Mask R-CNN and Faster R-CNN."));
    if (!parts.hasAny("backbone.body.layer1.") && !parts.hasAny("backbone.bottom_up.res2."))
        refuseUnsupported(
            phrase("This R-CNN's backbone is not a ResNet with an FPN (it may be C4, DC5, MobileNet or "
                   "a transformer), and Sortie runs no other."));
    RcnnSettings settings = settingsOf(root, parts, request.path, info);
    // torchvision's own first COCO weights, known by their old names, were trained with no epsilon.
    const at::Tensor classes = parts.buffer("roi_heads.box_predictor.cls_score.bias");
    if (parts.has("rpn.head.conv") && classes.defined() && classes.numel() == 91)
        settings.normEpsilon = 0;

    RcnnNetwork network = buildRcnn(parts, settings);
    leaveOutOtherHeads(parts, info);
    parts.checkAllUsed();
    checkAnchors(network, settings);
    describe(root, network, settings, request, info);
    if (info.maxDetections > settings.maxDetections) {
        // Each object needs a proposal, so those would be the next limit.
        constexpr int mostProposals = 50'000;
        const int needed = std::min(2 * info.maxDetections, mostProposals);
        settings.proposalsPerLevel = std::max(settings.proposalsPerLevel, needed);
        settings.proposalCount = std::max(settings.proposalCount, needed);
    }
    info.parameters = weights.parameterCount();
    return makeRcnn(std::move(info), std::move(network), std::move(settings), weights.runtime());
}

} // namespace sortie::vision
