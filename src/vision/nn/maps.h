#pragma once

#include "vision/nn/tensors.h"

#include <functional>

namespace sortie::vision {

/// Feature maps whose channels may lie in several tensors. Nearly every concatenation in these networks
/// feeds a convolution, which can read the parts where they are.
class Maps {
public:
    Maps() = default;
    Maps(at::Tensor tensor) : m_parts{std::move(tensor)} {}
    Maps(std::initializer_list<Maps> list);

    void append(const Maps &more);
    [[nodiscard]] const std::vector<at::Tensor> &parts() const { return m_parts; }
    [[nodiscard]] std::int64_t channels() const;
    /// Copies only if there are several parts.
    [[nodiscard]] at::Tensor joined() const;

private:
    std::vector<at::Tensor> m_parts;
};

/// A layer never writes to its input.
using Layer = std::function<Maps(const Maps &)>;

Layer chain(std::vector<Layer> layers);

at::Tensor maxPool(const at::Tensor &maps, Pair kernel, Pair stride, Pair padding, bool roundsUp = false);
at::Tensor resizeNearest(const at::Tensor &maps, Pair size);

} // namespace sortie::vision
