#include "vision/rcnn/settings.h"

#include "base/textutil.h"

namespace sortie::vision {
namespace {

NumberRows rowsIn(Value rows, NumberRows fallback)
{
    if (rows.size() == 0 || rows.size() > levelCount)
        return fallback;
    NumberRows numbers;
    for (const Value row : rows.items()) {
        requireFit(row.size() <= 64);
        numbers.emplace_back();
        for (const Value number : row.items())
            numbers.back().push_back(float(number.real()));
    }
    return numbers;
}

} // namespace

RcnnSettings torchvisionSettings(Value root)
{
    RcnnSettings settings{.colours = imageNetColours};
    const Value parts = (root["_modules"] ? root : root["model"])["_modules"];
    const Value sizes = parts["transform"]["min_size"];
    settings.shorterSide = sizes.at(sizes.size() - 1).integer(settings.shorterSide);
    settings.longerSide = parts["transform"]["max_size"].integer(settings.longerSide);
    const Value anchors = parts["rpn"]["_modules"]["anchor_generator"];
    settings.anchorSizes = rowsIn(anchors["sizes"], settings.anchorSizes);
    settings.anchorRatios = rowsIn(anchors["aspect_ratios"], settings.anchorRatios);
    const auto testCount = [&](std::string_view name, int usual) {
        return int(std::clamp<std::int64_t>(parts["rpn"][name]["testing"].integer(usual), 1, 50000));
    };
    settings.proposalsPerLevel = testCount("_pre_nms_top_n", settings.proposalsPerLevel);
    settings.proposalCount = testCount("_post_nms_top_n", settings.proposalCount);
    const Value firstNorm = parts["backbone"]["_modules"]["body"]["_modules"]["bn1"];
    settings.normEpsilon = firstNorm["eps"].real(settings.normEpsilon);
    settings.usesGroupNorm = firstNorm.className() == "GroupNorm";
    return settings;
}

std::vector<detection::Box> anchorsOf(const RcnnSettings &settings, std::size_t level)
{
    const auto rowOf = [level](const NumberRows &rows) {
        requireFit(rows.size() == 1 || rows.size() == levelCount);
        return rows[rows.size() == 1 ? 0 : level];
    };
    const std::vector<float> sizes = rowOf(settings.anchorSizes);
    const std::vector<float> ratios = rowOf(settings.anchorRatios);
    // torchvision rounds its anchors, and lists them by ratio first.
    const bool isTorchvision = settings.trainer == Trainer::Torchvision;
    std::vector<detection::Box> anchors;
    for (std::size_t i = 0; i < sizes.size() * ratios.size(); ++i) {
        const float size = sizes[isTorchvision ? i % sizes.size() : i / ratios.size()];
        const double stretch =
            std::sqrt(double(ratios[isTorchvision ? i / sizes.size() : i % ratios.size()]));
        const auto half = [&](double side) {
            return float(isTorchvision ? std::nearbyint(side / 2) : side / 2);
        };
        anchors.push_back(
            {-half(size / stretch), -half(size * stretch), half(size / stretch), half(size * stretch)});
    }
    return anchors;
}

std::vector<std::string> cocoNames(bool hasGaps)
{
    constexpr std::string_view list =
        ",person,bicycle,car,motorcycle,airplane,bus,train,truck,boat,traffic light,fire hydrant,,stop sign,"
        "parking meter,bench,bird,cat,dog,horse,sheep,cow,elephant,bear,zebra,giraffe,,backpack,umbrella,,,"
        "handbag,tie,suitcase,frisbee,skis,snowboard,sports ball,kite,baseball bat,baseball glove,skateboard,"
        "surfboard,tennis racket,bottle,,wine glass,cup,fork,knife,spoon,bowl,banana,apple,sandwich,orange,"
        "broccoli,carrot,hot dog,pizza,donut,cake,chair,couch,potted plant,bed,,dining table,,,toilet,,tv,"
        "laptop,mouse,remote,keyboard,cell phone,microwave,oven,toaster,sink,refrigerator,,book,clock,vase,"
        "scissors,teddy bear,hair drier,toothbrush";
    std::vector<std::string> names;
    for (const std::string_view name : split(list, ',')) {
        if (hasGaps || !name.empty())
            names.emplace_back(name);
    }
    return names;
}

} // namespace sortie::vision
