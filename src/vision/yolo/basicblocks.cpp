#include "vision/yolo/blocks.h"

#include <ATen/ops/avg_pool2d.h>
#include <ATen/ops/constant_pad_nd.h>
#include <ATen/ops/upsample_bilinear2d.h>

#include <map>

namespace sortie::vision {
namespace {

Affine affineOf(const Block &norm)
{
    if (!norm.kind().ends_with("BatchNorm2d") && norm.kind() != "SyncBatchNorm")
        norm.refuseSetting("place");
    Weights &weights = norm.weights;
    return Affine::fromStatistics(weights.parameter(norm["weight"], 1), weights.parameter(norm["bias"], 1),
                                  weights.read(norm["running_mean"]), weights.read(norm["running_var"]),
                                  norm["eps"].real(1e-5));
}

Filter filterOf(const Block &convolution)
{
    const Value mode = convolution["padding_mode"];
    if (mode && mode.text() != "zeros")
        convolution.refuseSetting("padding_mode");
    Weights &weights = convolution.weights;
    const Value bias = convolution["bias"];
    return {weights.parameter(convolution["weight"], 4),
            bias ? weights.parameter(bias, 1) : at::Tensor(),
            convolution.pair("stride"),
            convolution.pair("padding"),
            convolution.pair("dilation"),
            convolution.count("groups")};
}

bool isPlainConv(const Block &block)
{
    return block.kind() == "Conv" || block.kind() == "DWConv";
}

Convolution fusedConv(const Block &block)
{
    return {filterOf(block, "conv", "bn"), activationOf(block.child("act")), block.weights.runtime()};
}

Layer conv(const Block &block)
{
    return fusedConv(block);
}

Layer conv2d(const Block &block)
{
    return Convolution(filterOf(block), {}, block.weights.runtime());
}

Layer convTranspose2d(const Block &block)
{
    return transposedConvolution(filterOf(block), block.pair("output_padding"), {}, block.weights.runtime());
}

Layer batchNorm(const Block &block)
{
    const Affine affine = affineOf(block);
    const Runtime runtime = block.weights.runtime();
    return [scale = runtime.place(affine.scale.view({-1, 1, 1})),
            shift = runtime.place(affine.shift.view({-1, 1, 1}))](const Maps &input) {
        return input.joined().mul(scale).add_(shift);
    };
}

Layer activation(const Block &block)
{
    return [activation = activationOf(block)](const Maps &input) {
        at::Tensor copy = input.joined().clone();
        activation.applyTo(copy);
        return copy;
    };
}

Layer identity(const Block & /*block*/)
{
    return chain({});
}

/// The children in the order of their creation, which for these classes is that of their use.
Layer sequence(const Block &block)
{
    if (block.flag("split"))
        block.refuseSetting("split");
    std::vector<Layer> layers;
    for (const Block &part : block.parts())
        layers.push_back(part.layer());
    return chain(std::move(layers));
}

/// Side-by-side branches that a trainer merges into one convolution when it exports.
Layer branches(const Block &block)
{
    std::vector<Layer> layers;
    for (const auto &[name, child] : block.children()) {
        if (name != "act")
            layers.push_back(block.layer(name));
    }
    requireFit(!layers.empty());
    return [layers, activation = activationOf(block.child("act"))](const Maps &input) {
        at::Tensor sum = layers.front()(input).joined().clone();
        for (const Layer &layer : std::span(layers).subspan(1))
            sum.add_(layer(input).joined());
        activation.applyTo(sum);
        return sum;
    };
}

Layer maxPool2d(const Block &block)
{
    if (block.pair("dilation") != Pair{1, 1})
        block.refuseSetting("dilation");
    return [kernel = block.pair("kernel_size"), stride = block.pair("stride"),
            padding = block.pair("padding"), roundsUp = block.flag("ceil_mode")](const Maps &input) {
        return maxPool(input.joined(), kernel, stride, padding, roundsUp);
    };
}

Layer avgPool2d(const Block &block)
{
    return [kernel = block.pair("kernel_size"), stride = block.pair("stride"),
            padding = block.pair("padding"), roundsUp = block.flag("ceil_mode"),
            countsPadding = block.flag("count_include_pad")](const Maps &input) {
        return at::avg_pool2d(input.joined(), kernel, stride, padding, roundsUp, countsPadding);
    };
}

Layer globalAverage(const Block &block)
{
    if (block.pair("output_size") != Pair{1, 1})
        block.refuseSetting("output_size");
    return [](const Maps &input) { return input.joined().mean({2, 3}, true); };
}

Layer upsample(const Block &block)
{
    const double scale = block["scale_factor"].real();
    if (!(scale >= 1 && scale <= 16) || scale != std::floor(scale))
        block.refuseSetting("scale_factor");
    const std::string_view mode = block["mode"].text();
    if (mode != "nearest" && mode != "bilinear")
        block.refuseSetting("mode");
    return [factor = std::int64_t(scale), isNearest = mode == "nearest",
            alignsCorners = block.flag("align_corners")](const Maps &input) {
        const at::Tensor maps = input.joined();
        const Pair size = {maps.size(2) * factor, maps.size(3) * factor};
        // No stock graph grows beyond its image, and one that doubles for ever must not take the memory.
        requireFit(std::ranges::max(size) <= 16384);
        return isNearest ? resizeNearest(maps, size) : at::upsample_bilinear2d(maps, size, alignsCorners);
    };
}

Layer zeroPad(const Block &block)
{
    std::vector<std::int64_t> sides;
    for (const Value side : block["padding"].items())
        sides.push_back(side.integer(-1));
    if (sides.size() != 4 || std::ranges::min(sides) < 0 || std::ranges::max(sides) > 64)
        block.refuseSetting("padding");
    return [sides](const Maps &input) { return at::constant_pad_nd(input.joined(), sides); };
}

/// Early YOLOv5's stem: each 2x2 block of pixels becomes channels, column by column.
Layer focus(const Block &block)
{
    return [conv = block.layer("conv")](const Maps &input) {
        const at::Tensor maps = input.joined();
        Maps phases;
        for (int phase = 0; phase < 4; ++phase)
            phases.append(maps.slice(2, phase % 2, std::nullopt, 2).slice(3, phase / 2, std::nullopt, 2));
        return conv(phases.joined());
    };
}

Layer ghostConv(const Block &block)
{
    return [primary = block.layer("cv1"), cheap = block.layer("cv2")](const Maps &input) {
        const Maps maps = primary(input);
        return Maps{maps, cheap(maps)};
    };
}

/// YOLOv9's downsampling: a 2x2 average, then a strided convolution of all channels or of half.
Layer averagedDown(const Block &block)
{
    const Layer pooledHalf = block.has("cv2") ? block.layer("cv2") : Layer();
    return [strided = block.layer("cv1"), pooledHalf](const Maps &input) {
        const at::Tensor smooth = at::avg_pool2d(input.joined(), 2, 1);
        if (!pooledHalf)
            return strided(smooth);
        const auto [first, second] = halves(smooth);
        return Maps{strided(first), pooledHalf(maxPool(second, {3, 3}, {2, 2}, {1, 1}))};
    };
}

/// YOLOv9's tap for a second backbone. The graph's CBFuse picks among the parts.
Layer splitConv(const Block &block)
{
    std::vector<std::int64_t> widths;
    for (const Value width : block["c2s"].items())
        widths.push_back(width.integer());
    return [conv = block.layer("conv"), widths](const Maps &input) {
        Maps parts;
        for (const at::Tensor &part : conv(input).joined().split_with_sizes(widths, 1))
            parts.append(part);
        return parts;
    };
}

constexpr BlockKind kinds[] = {
    {"Conv DWConv", "conv bn act", conv},
    {"Conv2d", "", conv2d},
    {"ConvTranspose2d DWConvTranspose2d", "", convTranspose2d},
    {"BatchNorm2d SyncBatchNorm", "", batchNorm},
    {"SiLU ReLU LeakyReLU ReLU6 Hardswish Hardsigmoid Mish GELU ELU Sigmoid Tanh", "", activation},
    {"Identity Dropout Dropout2d", "", identity},
    {"Sequential", "*", sequence},
    {"ConvTranspose", "conv_transpose bn act", sequence},
    {"LightConv", "conv1 conv2", sequence},
    {"SCDown", "cv1 cv2", sequence},
    {"ResNetLayer", "layer", sequence},
    {"TorchVision", "m", sequence},
    {"CBAM", "channel_attention spatial_attention", sequence},
    {"Proto", "cv1 upsample cv2 cv3", sequence},
    {"RepConv RepVGGDW", "conv conv1 conv2 bn act", branches},
    {"MaxPool2d", "", maxPool2d},
    {"AvgPool2d", "", avgPool2d},
    {"AdaptiveAvgPool2d", "", globalAverage},
    {"Upsample", "", upsample},
    {"ZeroPad2d", "", zeroPad},
    {"Focus", "conv", focus},
    {"GhostConv", "cv1 cv2", ghostConv},
    {"AConv ADown", "cv1 cv2", averagedDown},
    {"CBLinear", "conv", splitConv},
    {"ModuleList", "*", nullptr},
    {"Linear NonDynamicallyQuantizableLinear _LinearWithBias Concat CBFuse", "", nullptr},
};

} // namespace

std::span<const BlockKind> basicKinds()
{
    return kinds;
}

Filter filterOf(const Block &owner, std::string_view convolution, std::string_view norm)
{
    if (owner.child(convolution).kind() != "Conv2d")
        owner.refuseSetting(convolution);
    Filter filter = filterOf(owner.part(convolution));
    if (owner.has(norm) && owner.child(norm).kind() != "Identity")
        filter.fold(affineOf(owner.part(norm)));
    return filter;
}

Convolution denseOf(const Block &linear)
{
    Weights &weights = linear.weights;
    const at::Tensor bias = linear["bias"] ? weights.parameter(linear["bias"], 1) : at::Tensor();
    return dense(weights.parameter(linear["weight"], 2), bias, {}, weights.runtime());
}

Activation activationOf(const Module &module)
{
    using A = Activation;
    static const std::map<std::string, A::Kind> byName = {
        {"Identity", A::None}, {"SiLU", A::Silu},           {"ReLU", A::Relu},
        {"ReLU6", A::Relu6},   {"LeakyReLU", A::LeakyRelu}, {"Hardswish", A::Hardswish},
        {"Mish", A::Mish},     {"GELU", A::Gelu},           {"Hardsigmoid", A::Hardsigmoid},
        {"ELU", A::Elu},       {"Sigmoid", A::Sigmoid},     {"Tanh", A::Tanh}};
    const auto found = byName.find(module.kind());
    if (found == byName.end())
        module.refuseSetting("place");
    if (module["approximate"].text() == "tanh")
        module.refuseSetting("approximate");
    return {found->second, module["negative_slope"].real(module["alpha"].real())};
}

AddingLayer addingLayerOf(const Block &block)
{
    if (isPlainConv(block))
        return [conv = fusedConv(block)](const Maps &input, const at::Tensor &added) {
            return conv(input, {added});
        };
    std::vector<Block> parts = block.parts();
    if (block.kind() == "Sequential" && !parts.empty()) {
        const AddingLayer last = addingLayerOf(parts.back());
        parts.pop_back();
        std::vector<Layer> first(parts.size());
        std::ranges::transform(parts, first.begin(), [](const Block &part) { return part.layer(); });
        return [body = chain(first), last](const Maps &input, const at::Tensor &added) {
            return last(body(input), added);
        };
    }
    return [layer = block.layer()](const Maps &input, const at::Tensor &added) {
        const at::Tensor maps = layer(input).joined();
        return added.defined() ? maps.add(added) : maps;
    };
}

} // namespace sortie::vision
