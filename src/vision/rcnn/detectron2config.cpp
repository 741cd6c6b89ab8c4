#include "base/phrase.h"
#include "base/units.h"
#include "platform/files.h"
#include "vision/checkpoint/refusal.h"
#include "vision/rcnn/settings.h"

#include <yaml-cpp/yaml.h>

#include <filesystem>

namespace sortie::vision {
namespace {

[[noreturn]] void refuseConfig(const Message &finding)
{
    throw Refusal(ErrorCode::BadInput,
                  phrase("The config.yaml beside the weights %L1. Put it right, or move it away to use "
                         "Detectron2's usual settings.",
                         finding));
}

/// A config file and those that it names as its _BASE_, nearest first.
class Config {
public:
    explicit Config(std::filesystem::path path)
    {
        constexpr std::size_t mostFiles = 8;
        while (m_files.size() < mostFiles) {
            const Result<std::string> text = readFile(path, mebibyte);
            if (!text)
                refuseConfig(phrase("cannot be read (%1)", text.error().message));
            m_files.push_back(YAML::Load(*text));
            const std::optional<YAML::Node> base = find(m_files.back(), "_BASE_");
            if (!base)
                return;
            path = path.parent_path() / base->as<std::string>();
        }
        refuseConfig(phrase("has a _BASE_ that leads in a circle"));
    }

    [[nodiscard]] bool has(std::string_view key) const { return find(key).has_value(); }

    template <typename T>
    [[nodiscard]] T get(std::string_view key, T fallback) const
    {
        const std::optional<YAML::Node> node = find(key);
        try {
            return node ? parsedTuple(*node).as<T>() : fallback;
        } catch (const YAML::Exception &) {
            refuseConfig(phrase("has a value of the wrong kind for %1", key));
        }
    }

    [[nodiscard]] int count(std::string_view key, std::int64_t fallback, int least, int most) const
    {
        const std::int64_t value = get(key, fallback);
        if (value < least || value > most)
            refuseConfig(phrase("sets %1 outside %2 to %3", key, least, most));
        return int(value);
    }

    /// Refuses a network other than the one that Sortie builds.
    void require(std::string_view key, const std::string &known) const
    {
        if (const std::string value = get(key, known); value != known)
            refuseUnsupported(phrase("The model's config.yaml sets %1 to %2. Sortie runs only %3 there.", key,
                                     printable(value), known));
    }

    /// Rows of at most 64 numbers. Aliases could otherwise make a small file into a huge table.
    [[nodiscard]] NumberRows rows(std::string_view key, NumberRows fallback) const
    {
        const std::optional<YAML::Node> node = find(key);
        if (node && node->size() > levelCount)
            refuseConfig(phrase("has more than five rows for %1", key));
        NumberRows table = get(key, std::move(fallback));
        if (std::ranges::any_of(table, [](const auto &row) { return row.size() > 64; }))
            refuseConfig(phrase("has too many numbers for %1", key));
        return table;
    }

private:
    static std::optional<YAML::Node> find(const YAML::Node &node, std::string_view key)
    {
        const std::size_t dot = key.find('.');
        if (!node.IsMap())
            return {};
        const YAML::Node child = node[std::string(key.substr(0, dot))];
        if (!child)
            return {};
        return dot == std::string_view::npos ? child : find(child, key.substr(dot + 1));
    }

    [[nodiscard]] std::optional<YAML::Node> find(std::string_view key) const
    {
        for (const YAML::Node &file : m_files) {
            if (std::optional<YAML::Node> node = find(file, key))
                return node;
        }
        return {};
    }

    /// Configs that people write hold Python's tuples, which YAML takes for text.
    static YAML::Node parsedTuple(const YAML::Node &node)
    {
        if (!node.IsScalar() || !node.Scalar().starts_with('('))
            return node;
        std::string text = node.Scalar();
        std::ranges::replace(text, '(', '[');
        std::ranges::replace(text, ')', ']');
        return YAML::Load(text);
    }

    std::vector<YAML::Node> m_files;
};

Pooling poolingOf(const Config &config, const std::string &head, Pooling usual)
{
    const std::string type = head + ".POOLER_TYPE";
    const bool isLegacy = config.get<std::string>(type, "") == "ROIAlign";
    if (!isLegacy)
        config.require(type, "ROIAlignV2");
    return {config.count(head + ".POOLER_RESOLUTION", usual.side, 1, 64),
            config.count(head + ".POOLER_SAMPLING_RATIO", usual.samples, 0, 16), !isLegacy};
}

void apply(const Config &config, RcnnSettings &s)
{
    config.require("MODEL.BACKBONE.NAME", "build_resnet_fpn_backbone");
    config.require("MODEL.PROPOSAL_GENERATOR.NAME", "RPN");
    config.require("MODEL.ROI_HEADS.NAME", "StandardROIHeads");
    config.require("MODEL.RESNETS.RES5_DILATION", "1");
    s.colours.isBgr = config.get<std::string>("INPUT.FORMAT", "BGR") != "RGB";
    if (s.colours.isBgr)
        config.require("INPUT.FORMAT", "BGR");
    s.colours.mean = config.get("MODEL.PIXEL_MEAN", s.colours.mean);
    s.colours.deviation = config.get("MODEL.PIXEL_STD", s.colours.deviation);
    // 0 means that images keep their size; the usual size stands in for that.
    if (const int side = config.count("INPUT.MIN_SIZE_TEST", s.shorterSide, 0, 8192); side > 0)
        s.shorterSide = side;
    s.longerSide = config.get("INPUT.MAX_SIZE_TEST", s.longerSide);
    s.usesGroupNorm = config.get<std::string>("MODEL.RESNETS.NORM", "") == "GN";
    s.stridesIn1x1 = config.get("MODEL.RESNETS.STRIDE_IN_1X1", s.stridesIn1x1);
    s.averagesLevels = config.get<std::string>("MODEL.FPN.FUSE_TYPE", "sum") == "avg";

    s.anchorSizes = config.rows("MODEL.ANCHOR_GENERATOR.SIZES", s.anchorSizes);
    s.anchorRatios = config.rows("MODEL.ANCHOR_GENERATOR.ASPECT_RATIOS", s.anchorRatios);
    s.anchorOffset = config.get("MODEL.ANCHOR_GENERATOR.OFFSET", s.anchorOffset);
    s.proposalWeights = config.get("MODEL.RPN.BBOX_REG_WEIGHTS", s.proposalWeights);
    s.proposalsPerLevel = config.count("MODEL.RPN.PRE_NMS_TOPK_TEST", s.proposalsPerLevel, 1, 50000);
    s.proposalCount = config.count("MODEL.RPN.POST_NMS_TOPK_TEST", s.proposalCount, 1, 50000);
    s.proposalIou = config.get("MODEL.RPN.NMS_THRESH", s.proposalIou);
    s.smallestProposal = config.get("MODEL.PROPOSAL_GENERATOR.MIN_SIZE", s.smallestProposal);

    s.boxPooling = poolingOf(config, "MODEL.ROI_BOX_HEAD", s.boxPooling);
    s.maskPooling = poolingOf(config, "MODEL.ROI_MASK_HEAD", s.maskPooling);
    s.boxWeights = config.get("MODEL.ROI_BOX_HEAD.BBOX_REG_WEIGHTS", s.boxWeights);
    s.iou = config.get("MODEL.ROI_HEADS.NMS_THRESH_TEST", s.iou);
    s.maxDetections = config.count("TEST.DETECTIONS_PER_IMAGE", s.maxDetections, 1, 50000);
}

} // namespace

RcnnSettings detectron2Settings(const std::string &weightsPath, bool isResNeXt,
                                std::vector<Message> &warnings)
{
    RcnnSettings settings{.trainer = Trainer::Detectron2,
                          .colours = {{103.53F, 116.28F, 123.675F}, {1, 1, 1}, true},
                          .stridesIn1x1 = !isResNeXt,
                          .smallestProposal = 0,
                          .boxPooling = {7, 0, true},
                          .maskPooling = {14, 0, true}};
    if (isResNeXt)
        settings.colours.deviation = {57.375F, 57.12F, 58.395F};
    const std::filesystem::path path = std::filesystem::path(weightsPath).replace_filename("config.yaml");
    try {
        std::error_code absent;
        if (std::filesystem::is_regular_file(path, absent)) {
            if (const Config config(path); config.has("MODEL")) {
                apply(config, settings);
                return settings;
            }
        }
    } catch (const YAML::Exception &error) {
        refuseConfig(phrase("is not sound YAML (line %1)", error.mark.line + 1));
    }
    warnings.emplace_back(
        phrase("No Detectron2 config.yaml with a MODEL section lies beside the weights, so the "
               "anchors, colours and input size of its FPN baselines are assumed."));
    return settings;
}

} // namespace sortie::vision
