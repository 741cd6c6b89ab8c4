#include "vision/yolo/blocks.h"

namespace sortie::vision {
namespace {

/// Maps as [areas of all images, heads, pixels of an area, channels of a head]. Areas are equal runs of
/// pixels.
at::Tensor byHead(const at::Tensor &maps, std::int64_t areas, std::int64_t heads)
{
    requireFit(areas > 0 && heads > 0 && maps.size(1) % heads == 0);
    return maps.permute({0, 2, 3, 1})
        .reshape({maps.size(0) * areas, -1, heads, maps.size(1) / heads})
        .transpose(1, 2);
}

at::Tensor asMaps(const at::Tensor &heads, Pair size)
{
    return heads.transpose(1, 2)
        .reshape({-1, size[0], size[1], heads.size(1) * heads.size(3)})
        .permute({0, 3, 1, 2});
}

at::Tensor attend(const at::Tensor &queries, const at::Tensor &keys, const at::Tensor &values)
{
    const at::Tensor scaled = queries.mul(1 / std::sqrt(double(queries.size(3))));
    return scaled.matmul(keys.transpose(2, 3)).softmax(3).matmul(values);
}

/// Attention among the pixels, with a depthwise convolution of the values in place of positions. YOLO12
/// attends within areas; the others over the whole map.
Layer attention(const Block &block)
{
    const std::int64_t valueWidth = block.count("head_dim");
    const std::int64_t keyWidth = block.count("key_dim", valueWidth);
    return [project = block.layer("qkv"), position = addingLayerOf(block.part("pe")),
            exit = block.layer("proj"), heads = block.count("num_heads"), areas = block.count("area", 1),
            keyWidth, valueWidth](const Maps &input) {
        const at::Tensor all = project(input).joined();
        const auto parts = byHead(all, areas, heads).split_with_sizes({keyWidth, keyWidth, valueWidth}, 3);
        const at::Tensor attended = attend(parts[0], parts[1], parts[2]);
        return exit(position(asMaps(parts[2], sizeOf(all)), asMaps(attended, sizeOf(all))));
    };
}

/// Attention and then a feed-forward network, each added to what it was given.
Layer transformer(const Block &block)
{
    return [attention = addingLayerOf(block.part("attn")),
            forward = addingLayerOf(block.part(block.has("mlp") ? "mlp" : "ffn")),
            adds = block["add"].integer(1) != 0](const Maps &input) {
        const at::Tensor maps = attention(input, adds ? input.joined() : at::Tensor());
        return forward(maps, adds ? maps : at::Tensor());
    };
}

/// Only half of the channels go through attention.
Layer partialAttention(const Block &block)
{
    return [entry = block.layer("cv1"), body = block.has("m") ? block.layer("m") : transformer(block),
            exit = block.layer("cv2")](const Maps &input) {
        const auto [first, second] = halves(entry(input));
        return exit({first, body(second)});
    };
}

Layer channelAttention(const Block &block)
{
    return [gate = chain({block.layer("pool"), block.layer("fc"), block.layer("act")})](const Maps &input) {
        return input.joined().mul(gate(input).joined());
    };
}

Layer spatialAttention(const Block &block)
{
    return [gate = chain({block.layer("cv1"), block.layer("act")})](const Maps &input) {
        const at::Tensor maps = input.joined();
        return maps.mul(gate({maps.mean(1, true), maps.amax(1, true)}).joined());
    };
}

/// YOLOv5's own transformer layer, which projects twice before it attends.
Layer v5TransformerLayer(const Block &block)
{
    const Block inner = block.part("ma");
    const auto weights = block.weights.parameter(inner["in_proj_weight"], 2).chunk(3);
    const auto biases = block.weights.parameter(inner["in_proj_bias"], 1).chunk(3);
    std::vector<Layer> projections;
    for (const char *name : {"q", "k", "v"}) {
        const std::size_t i = projections.size();
        projections.push_back(chain(
            {denseOf(block.part(name)), dense(weights.at(i), biases.at(i), {}, block.weights.runtime())}));
    }
    return [projections, heads = inner.count("num_heads"), merge = denseOf(inner.part("out_proj")),
            first = denseOf(block.part("fc1")), second = denseOf(block.part("fc2"))](const Maps &input) {
        const at::Tensor maps = input.joined();
        const auto projected = [&](int i) { return byHead(projections[i](maps).joined(), 1, heads); };
        const at::Tensor mixed =
            merge(asMaps(attend(projected(0), projected(1), projected(2)), sizeOf(maps)), {maps});
        return second(first(mixed), {mixed});
    };
}

Layer v5TransformerBlock(const Block &block)
{
    return [entry = block.has("conv") ? block.layer("conv") : chain({}),
            position = denseOf(block.part("linear")), body = block.layer("tr")](const Maps &input) {
        const at::Tensor maps = entry(input).joined();
        return body(position(maps, {maps}));
    };
}

constexpr BlockKind kinds[] = {
    {"Attention AAttn", "qkv proj pe", attention},
    {"PSABlock ABlock", "attn ffn mlp", transformer},
    {"C2PSA", "cv1 cv2 m", partialAttention},
    {"PSA", "cv1 cv2 attn ffn", partialAttention},
    {"ChannelAttention", "pool fc act", channelAttention},
    {"SpatialAttention", "cv1 act", spatialAttention},
    {"TransformerLayer", "q k v ma fc1 fc2", v5TransformerLayer},
    {"TransformerBlock", "conv linear tr", v5TransformerBlock},
    {"MultiheadAttention", "out_proj", nullptr},
};

} // namespace

std::span<const BlockKind> attentionKinds()
{
    return kinds;
}

} // namespace sortie::vision
