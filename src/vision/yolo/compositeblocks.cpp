#include "vision/yolo/blocks.h"

namespace sortie::vision {
namespace {

/// `first`, then `last`, plus the input if the block says so.
Layer residual(const Block &block, Layer first, std::string_view last)
{
    return [first = std::move(first), last = addingLayerOf(block.part(last)),
            adds = block.flag("add")](const Maps &input) {
        const at::Tensor added = adds ? input.joined() : at::Tensor();
        return last(first(adds ? Maps(added) : input), added);
    };
}

Layer bottleneck(const Block &block)
{
    return residual(block, block.layer("cv1"), "cv2");
}

Layer invertedBottleneck(const Block &block)
{
    return residual(block, chain({}), "cv1");
}

Layer ghostBottleneck(const Block &block)
{
    return [main = addingLayerOf(block.part("conv")), shortcut = block.layer("shortcut")](const Maps &input) {
        return main(input, shortcut(input).joined());
    };
}

Layer resNetBlock(const Block &block)
{
    const Convolution last(filterOf(block.part("cv3"), "conv", "bn"), {Activation::Relu},
                           block.weights.runtime());
    return [body = chain({block.layer("cv1"), block.layer("cv2")}), last, shortcut = block.layer("shortcut")](
               const Maps &input) { return last(body(input), {shortcut(input).joined(), true}); };
}

Layer torchvisionBlock(const Block &block)
{
    std::vector<Convolution> convolutions;
    for (const std::string number : {"1", "2", "3"}) {
        if (number == "1" || block.has("conv" + number))
            convolutions.emplace_back(filterOf(block, "conv" + number, "bn" + number),
                                      Activation{Activation::Relu}, block.weights.runtime());
    }
    return [body = chain({convolutions.begin(), convolutions.end() - 1}), last = convolutions.back(),
            shortcut = block.has("downsample") ? block.layer("downsample") : chain({})](const Maps &input) {
        return last(body(input), {shortcut(input).joined(), true});
    };
}

Layer c1(const Block &block)
{
    return [entry = block.layer("cv1"), body = addingLayerOf(block.part("m"))](const Maps &input) {
        const at::Tensor maps = entry(input).joined();
        return body(maps, maps);
    };
}

Layer c2(const Block &block)
{
    return
        [entry = block.layer("cv1"), body = block.layer("m"), exit = block.layer("cv2")](const Maps &input) {
            const auto [first, second] = halves(entry(input));
            return exit({body(first), second});
        };
}

Layer c3(const Block &block)
{
    return [main = chain({block.layer("cv1"), block.layer("m")}), side = block.layer("cv2"),
            exit = block.layer("cv3")](const Maps &input) { return exit({main(input), side(input)}); };
}

Layer repC3(const Block &block)
{
    return [main = chain({block.layer("cv1"), block.layer("m")}), side = addingLayerOf(block.part("cv2")),
            exit = block.layer("cv3")](const Maps &input) { return exit(side(input, main(input).joined())); };
}

Layer bottleneckCsp(const Block &block)
{
    return
        [main = chain({block.layer("cv1"), block.layer("m"), block.layer("cv3")}), side = block.layer("cv2"),
         exit = chain({block.layer("bn"), block.layer("act"), block.layer("cv4")})](const Maps &input) {
            return exit({main(input), side(input)});
        };
}

/// Each step feeds the next, and `exit` sees the results of all. With `splits`, the first step gets only
/// the second half of what `entry` made.
Layer cascade(Layer entry, std::vector<Layer> steps, Layer exit, bool splits)
{
    return [entry = std::move(entry), steps = std::move(steps), exit = std::move(exit),
            splits](const Maps &input) {
        Maps all = entry(input);
        Maps latest = splits ? Maps(halves(all).second) : all;
        for (const Layer &step : steps) {
            latest = step(latest);
            all.append(latest);
        }
        return exit(all);
    };
}

Layer c2f(const Block &block)
{
    return cascade(block.layer("cv1"), block.layers("m"), block.layer("cv2"), true);
}

Layer elan(const Block &block)
{
    return cascade(block.layer("cv1"), {block.layer("cv2"), block.layer("cv3")}, block.layer("cv4"), true);
}

Layer sppElan(const Block &block)
{
    return cascade(block.layer("cv1"), {block.layer("cv2"), block.layer("cv3"), block.layer("cv4")},
                   block.layer("cv5"), false);
}

Layer sppf(const Block &block)
{
    const std::vector<Layer> pools(block.count("n", 3), block.layer("m"));
    return residual(block, cascade(block.layer("cv1"), pools, chain({}), false), "cv2");
}

Layer spp(const Block &block)
{
    return [entry = block.layer("cv1"), pools = block.layers("m"),
            exit = block.layer("cv2")](const Maps &input) {
        const Maps maps = entry(input);
        Maps all = maps;
        for (const Layer &pool : pools)
            all.append(pool(maps));
        return exit(all);
    };
}

Layer areaAttentionC2f(const Block &block)
{
    Layer body = cascade(block.layer("cv1"), block.layers("m"), block.layer("cv2"), false);
    if (!block["gamma"])
        return body;
    const at::Tensor gain = block.weights.runtime().place(block.weights.parameter(block["gamma"], 1));
    return [body, gain](const Maps &input) {
        return input.joined().addcmul(body(input).joined(), gain.view({-1, 1, 1}));
    };
}

constexpr BlockKind kinds[] = {
    {"Bottleneck RepBottleneck CrossConv", "cv1 cv2", bottleneck},
    {"CIB", "cv1", invertedBottleneck},
    {"GhostBottleneck", "conv shortcut", ghostBottleneck},
    {"ResNetBlock", "cv1 cv2 cv3 shortcut", resNetBlock},
    {"torchvision.BasicBlock torchvision.Bottleneck", "conv1 bn1 conv2 bn2 conv3 bn3 relu downsample",
     torchvisionBlock},
    {"C1", "cv1 m", c1},
    {"C2", "cv1 cv2 m", c2},
    {"C3 C3k C3x C3TR C3SPP C3Ghost RepCSP", "cv1 cv2 cv3 m", c3},
    {"RepC3", "cv1 cv2 cv3 m", repC3},
    {"BottleneckCSP", "cv1 cv2 cv3 cv4 bn act m", bottleneckCsp},
    {"C2f C3k2 C2fCIB", "cv1 cv2 m", c2f},
    {"RepNCSPELAN4 ELAN1", "cv1 cv2 cv3 cv4", elan},
    {"SPPELAN", "cv1 cv2 cv3 cv4 cv5", sppElan},
    {"SPPF", "cv1 cv2 m", sppf},
    {"SPP", "cv1 cv2 m", spp},
    {"A2C2f", "cv1 cv2 m", areaAttentionC2f},
};

} // namespace

std::span<const BlockKind> compositeKinds()
{
    return kinds;
}

} // namespace sortie::vision
