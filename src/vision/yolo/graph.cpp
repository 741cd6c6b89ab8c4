#include "vision/yolo/graph.h"

namespace sortie::vision {
namespace {

using Compute = std::function<Maps(const std::vector<Maps> &)>;

/// A layer's `f` holds the numbers of earlier layers, or counts back from itself.
std::vector<std::size_t> sourcesOf(const Block &layer, std::int64_t index)
{
    const Value from = layer["f"];
    std::vector<std::size_t> sources;
    for (const Value source : from.is(Record::Kind::List) ? from.items() : std::vector{from}) {
        const std::int64_t number = source.integer(index);
        const std::int64_t earlier = number < 0 ? index + number : number;
        if (earlier < -1 || earlier >= index || sources.size() >= 64)
            layer.refuseSetting("f");
        sources.push_back(std::size_t(earlier + 1));
    }
    requireFit(!sources.empty());
    return sources;
}

/// Adds one part of each of the other inputs to the last.
Compute fuse(const Block &layer)
{
    std::vector<std::size_t> choices;
    for (const Value choice : layer["idx"].items())
        choices.push_back(std::size_t(choice.integer()));
    return [choices](const std::vector<Maps> &inputs) {
        at::Tensor sum = inputs.back().joined();
        for (std::size_t i = 0; i + 1 < inputs.size(); ++i) {
            requireFit(i < choices.size() && choices[i] < inputs[i].parts().size());
            sum = sum.add(resizeNearest(inputs[i].parts()[choices[i]], sizeOf(sum)));
        }
        return sum;
    };
}

Compute computeOf(const Block &layer, std::size_t sourceCount)
{
    if (layer.kind() == "CBFuse")
        return fuse(layer);
    if (layer.kind() == "Concat") {
        if (layer.count("d") != 1)
            layer.refuseSetting("d");
        return concatenated;
    }
    requireFit(sourceCount == 1);
    return [built = layer.layer()](const std::vector<Maps> &inputs) { return built(inputs.front()); };
}

} // namespace

Maps concatenated(const std::vector<Maps> &inputs)
{
    Maps all;
    for (const Maps &maps : inputs)
        all.append(maps);
    return all;
}

Graph::Graph(const std::vector<Block> &layers) : m_lastReader(layers.size())
{
    for (std::size_t i = 0; i < layers.size(); ++i) {
        Node &node = m_nodes.emplace_back(Node{sourcesOf(layers[i], std::int64_t(i))});
        if (i + 1 < layers.size())
            node.compute = computeOf(layers[i], node.sources.size());
        for (const std::size_t source : node.sources)
            m_lastReader[source] = i;
    }
}

std::vector<Maps> Graph::run(const at::Tensor &input) const
{
    std::vector<Maps> results = {Maps(input)};
    for (std::size_t i = 0;; ++i) {
        const Node &node = m_nodes[i];
        std::vector<Maps> inputs(node.sources.size());
        std::ranges::transform(node.sources, inputs.begin(),
                               [&](std::size_t source) { return results[source]; });
        if (!node.compute)
            return inputs;
        for (const std::size_t source : node.sources) {
            if (m_lastReader[source] == i)
                results[source] = Maps();
        }
        results.push_back(node.compute(inputs));
    }
}

} // namespace sortie::vision
