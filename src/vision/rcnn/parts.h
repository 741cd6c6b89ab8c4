#pragma once

#include "vision/checkpoint/statedict.h"
#include "vision/nn/convolution.h"
#include "vision/rcnn/settings.h"

#include <set>

namespace sortie::vision {

/// A convolution with its normalisation and activation.
using Unit = std::function<at::Tensor(const Maps &, const Shortcut &)>;

/// Builds layers from a state dict's entries, and keeps track of those that nothing has used.
class Parts {
public:
    /// Only the names that start with `prefix` count, and without it.
    Parts(const StateDict &all, std::string_view prefix, Weights &weights);

    [[nodiscard]] bool has(const std::string &layer) const { return m_entries.contains(layer + ".weight"); }
    [[nodiscard]] bool hasAny(std::string_view prefix) const;

    /// Marks the entry as used. Refuses the checkpoint if it is missing.
    at::Tensor parameter(const std::string &name, std::int64_t rank);
    /// Undefined if it is missing.
    at::Tensor buffer(const std::string &name);
    /// Padded to keep the size.
    Filter filter(const std::string &layer, std::int64_t stride = 1);
    /// `norm` need not exist.
    Unit unit(Filter filter, const std::string &norm, Activation::Kind activation,
              const RcnnSettings &settings);

    /// Marks all that starts with `prefix` as used.
    void ignore(std::string_view prefix);
    /// Refuses the checkpoint, by their names, if it has layers that were left out.
    void checkAllUsed() const;

    Weights &weights;

private:
    StateDict m_entries;
    std::set<std::string> m_unused;
};

Layer layerOf(Unit unit);

} // namespace sortie::vision
