#include "vision/rcnn/network.h"

#include <ATen/ops/cat.h>

namespace sortie::vision {
namespace {

using std::to_string;

constexpr int stageCount = 4;

/// A convolution's name, and that which its normalisation has if there is one.
struct Names {
    std::string convolution;
    std::string norm;
};

class Builder {
public:
    Builder(Parts &parts, RcnnSettings &settings)
        : m_parts(parts), m_settings(settings), m_isTorchvision(settings.trainer == Trainer::Torchvision)
    {
    }

    RcnnNetwork build()
    {
        RcnnNetwork network{.backbone = backbone()};
        addProposer(network);
        addBoxHead(network);
        if (m_parts.hasAny("roi_heads.mask_head."))
            network.maskHead = maskHead();
        return network;
    }

private:
    [[nodiscard]] const char *pick(const char *torchvision, const char *detectron2) const
    {
        return m_isTorchvision ? torchvision : detectron2;
    }

    /// Detectron2 hangs the normalisation on the convolution. torchvision puts both in a numbered sequence,
    /// or in older releases has the bare convolution.
    [[nodiscard]] Names namesAt(const std::string &place) const
    {
        return m_parts.has(place + ".0") ? Names{place + ".0", place + ".1"} : Names{place, place + ".norm"};
    }

    Unit unit(const Names &names, Activation::Kind activation, std::int64_t stride = 1)
    {
        return m_parts.unit(m_parts.filter(names.convolution, stride), names.norm, activation, m_settings);
    }

    /// The convolutions `prefix`N for as long as there are any, each with a ReLU.
    void addRun(std::vector<Layer> &layers, const std::string &prefix, int first)
    {
        for (int i = first;; ++i) {
            const Names names = namesAt(prefix + to_string(i));
            if (!m_parts.has(names.convolution))
                return;
            layers.push_back(layerOf(unit(names, Activation::Relu)));
        }
    }

    [[nodiscard]] Names inResNet(const std::string &block, int number) const
    {
        const std::string convolution = block + "conv" + to_string(number);
        return {convolution, m_isTorchvision ? block + "bn" + to_string(number) : convolution + ".norm"};
    }

    Layer residualBlock(const std::string &block, std::int64_t stride)
    {
        const int count = m_parts.has(block + "conv3") ? 3 : 2;
        const int strided = count == 3 && !m_settings.stridesIn1x1 ? 2 : 1;
        std::vector<Unit> units;
        std::int64_t channels = 0;
        for (int number = 1; number <= count; ++number) {
            const Names names = inResNet(block, number);
            Filter filter = m_parts.filter(names.convolution, number == strided ? stride : 1);
            if (number == 2)
                filter.groups = channels / filter.weight.size(1);
            channels = filter.weight.size(0);
            units.push_back(m_parts.unit(std::move(filter), names.norm, Activation::Relu, m_settings));
        }
        const Names side = namesAt(block + pick("downsample", "shortcut"));
        const Layer shortcut =
            m_parts.has(side.convolution) ? layerOf(unit(side, Activation::None, stride)) : chain({});
        return [units, shortcut](const Maps &input) {
            Maps maps = input;
            for (std::size_t i = 0; i + 1 < units.size(); ++i)
                maps = units[i](maps, {});
            return units.back()(maps, {shortcut(input).joined(), true});
        };
    }

    Layer stage(int index)
    {
        std::vector<Layer> layers;
        const std::string body = pick("backbone.body.", "backbone.bottom_up.");
        if (index == 0) {
            layers.push_back(layerOf(unit(inResNet(body + pick("", "stem."), 1), Activation::Relu, 2)));
            layers.emplace_back(
                [](const Maps &input) { return maxPool(input.joined(), {3, 3}, {2, 2}, {1, 1}); });
        }
        const std::string name =
            body + (m_isTorchvision ? "layer" + to_string(index + 1) : "res" + to_string(index + 2));
        for (int i = 0; i == 0 || m_parts.has(name + "." + to_string(i) + ".conv1"); ++i)
            layers.push_back(residualBlock(name + "." + to_string(i) + ".", index > 0 && i == 0 ? 2 : 1));
        return chain(std::move(layers));
    }

    std::function<Pyramid(const at::Tensor &)> backbone()
    {
        std::vector<Layer> stages;
        std::vector<Unit> laterals;
        std::vector<Unit> outputs;
        for (int i = 0; i < stageCount; ++i) {
            const std::string number = to_string(m_isTorchvision ? i : i + 2);
            stages.push_back(stage(i));
            laterals.push_back(
                unit(namesAt(pick("backbone.fpn.inner_blocks.", "backbone.fpn_lateral") + number),
                     Activation::None));
            outputs.push_back(
                unit(namesAt(pick("backbone.fpn.layer_blocks.", "backbone.fpn_output") + number),
                     Activation::None));
        }
        return [stages, laterals, outputs, averages = m_settings.averagesLevels](const at::Tensor &input) {
            Pyramid levels;
            for (const Layer &stage : stages)
                levels.push_back(stage(levels.empty() ? input : levels.back()).joined());
            at::Tensor merged;
            for (int i = stageCount - 1; i >= 0; --i) {
                const bool isTop = !merged.defined();
                merged = laterals[i](levels[i], {isTop ? merged : resizeNearest(merged, sizeOf(levels[i]))});
                if (averages && !isTop)
                    merged.div_(2);
                levels[i] = outputs[i](merged, {});
            }
            levels.push_back(maxPool(levels.back(), {1, 1}, {2, 2}, {0, 0}));
            return levels;
        };
    }

    /// Two linear layers on the same input, as one.
    Convolution sideBySide(const std::string &first, const std::string &second, std::int64_t rank,
                           std::int64_t &firstCount)
    {
        const at::Tensor weight = m_parts.parameter(first + ".weight", rank);
        firstCount = weight.size(0);
        return dense(at::cat({weight, m_parts.parameter(second + ".weight", rank)}),
                     at::cat({m_parts.parameter(first + ".bias", 1), m_parts.parameter(second + ".bias", 1)}),
                     {}, m_parts.weights.runtime());
    }

    void addProposer(RcnnNetwork &network)
    {
        const std::string head = pick("rpn.head.", "proposal_generator.rpn_head.");
        std::vector<Layer> layers;
        if (m_parts.has(head + "conv"))
            layers.push_back(layerOf(unit({head + "conv"}, Activation::Relu)));
        addRun(layers, head + pick("conv.", "conv.conv"), 0);
        const Convolution last =
            sideBySide(head + pick("cls_logits", "objectness_logits"),
                       head + pick("bbox_pred", "anchor_deltas"), 4, network.anchorCount);
        requireFit(last.outputs() == 5 * network.anchorCount);
        layers.emplace_back(last);
        network.proposer = chain(std::move(layers));
    }

    /// The names of the box head's fully connected layers, after adding its convolutions to `layers`.
    std::vector<std::string> boxHeadStart(std::vector<Layer> &layers, std::int64_t &channels)
    {
        const std::string head = "roi_heads.box_head.";
        std::vector<std::string> linear;
        for (int i = 0; i < 32; ++i) {
            const std::string numbered = head + pick("", "conv") + to_string(i);
            if (const Names names = namesAt(numbered); m_parts.has(names.norm) ||
                                                       m_parts.has(numbered + ".0") ||
                                                       (!m_isTorchvision && m_parts.has(numbered))) {
                Filter filter = m_parts.filter(names.convolution);
                channels = filter.weight.size(0);
                layers.push_back(
                    layerOf(m_parts.unit(std::move(filter), names.norm, Activation::Relu, m_settings)));
            } else if (m_parts.has(numbered)) {
                linear.push_back(numbered);
            }
            if (m_parts.has(head + "fc" + to_string(i)))
                linear.push_back(head + "fc" + to_string(i));
        }
        requireFit(!linear.empty());
        return linear;
    }

    void addBoxHead(RcnnNetwork &network)
    {
        std::vector<Layer> layers;
        const std::string finest =
            namesAt(pick("backbone.fpn.layer_blocks.0", "backbone.fpn_output2")).convolution;
        std::int64_t channels = m_parts.buffer(finest + ".weight").size(0);
        const std::vector<std::string> linear = boxHeadStart(layers, channels);
        layers.emplace_back([](const Maps &input) {
            const at::Tensor maps = input.joined();
            return maps.permute({0, 2, 3, 1}).reshape({maps.size(0), 1, 1, -1}).permute({0, 3, 1, 2});
        });
        for (const std::string &name : linear) {
            at::Tensor weight = m_parts.parameter(name + ".weight", 2);
            if (name == linear.front()) {
                // The trainers flatten channel by channel, and the maps here lie pixel by pixel.
                const std::int64_t side = std::llround(std::sqrt(double(weight.size(1)) / double(channels)));
                requireFit(side * side * channels == weight.size(1));
                m_settings.boxPooling.side = side;
                weight = weight.view({-1, channels, side * side}).transpose(1, 2);
            }
            layers.emplace_back(dense(weight, m_parts.parameter(name + ".bias", 1), {Activation::Relu},
                                      m_parts.weights.runtime()));
        }
        const Convolution last = sideBySide("roi_heads.box_predictor.cls_score",
                                            "roi_heads.box_predictor.bbox_pred", 2, network.logitCount);
        network.deltaCount = last.outputs() - network.logitCount;
        const std::int64_t regressed = network.logitCount - (m_isTorchvision ? 0 : 1);
        requireFit(network.logitCount > 1 &&
                   (network.deltaCount == 4 || network.deltaCount == 4 * regressed));
        layers.emplace_back(last);
        network.boxHead = chain(std::move(layers));
    }

    Layer maskHead()
    {
        std::vector<Layer> layers;
        addRun(layers, "roi_heads.mask_head.", 0);
        addRun(layers, "roi_heads.mask_head.mask_fcn", 1);
        Filter doubling =
            m_parts.filter(pick("roi_heads.mask_predictor.conv5_mask", "roi_heads.mask_head.deconv"), 2);
        doubling.padding = {0, 0};
        layers.push_back(transposedConvolution(std::move(doubling), {0, 0}, {Activation::Relu},
                                               m_parts.weights.runtime()));
        const std::string last =
            pick("roi_heads.mask_predictor.mask_fcn_logits", "roi_heads.mask_head.predictor");
        layers.push_back(layerOf(unit({last}, Activation::None)));
        return chain(std::move(layers));
    }

    Parts &m_parts;
    RcnnSettings &m_settings;
    bool m_isTorchvision;
};

} // namespace

RcnnNetwork buildRcnn(Parts &parts, RcnnSettings &settings)
{
    return Builder(parts, settings).build();
}

} // namespace sortie::vision
