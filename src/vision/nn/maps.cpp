#include "vision/nn/maps.h"

#include <ATen/ops/cat.h>
#include <ATen/ops/max_pool2d.h>
#include <ATen/ops/upsample_nearest2d.h>

namespace sortie::vision {

Maps::Maps(std::initializer_list<Maps> list)
{
    for (const Maps &maps : list)
        append(maps);
}

void Maps::append(const Maps &more)
{
    // Joining is free, so without a bound a graph that joins a layer to itself would double at every step.
    constexpr std::size_t mostParts = 4096;
    for (const at::Tensor &part : more.m_parts) {
        requireFit(m_parts.size() < mostParts &&
                   (m_parts.empty() || sizeOf(part) == sizeOf(m_parts.front())));
        m_parts.push_back(part);
    }
}

std::int64_t Maps::channels() const
{
    std::int64_t total = 0;
    for (const at::Tensor &part : m_parts)
        total += part.size(1);
    return total;
}

at::Tensor Maps::joined() const
{
    return m_parts.size() == 1 ? m_parts.front() : at::cat(m_parts, 1);
}

Layer chain(std::vector<Layer> layers)
{
    return [layers = std::move(layers)](const Maps &input) {
        Maps maps = input;
        for (const Layer &layer : layers)
            maps = layer(maps);
        return maps;
    };
}

at::Tensor maxPool(const at::Tensor &maps, Pair kernel, Pair stride, Pair padding, bool roundsUp)
{
    return at::max_pool2d(maps, kernel, stride, padding, 1, roundsUp);
}

at::Tensor resizeNearest(const at::Tensor &maps, Pair size)
{
    return at::upsample_nearest2d(maps, size);
}

} // namespace sortie::vision
