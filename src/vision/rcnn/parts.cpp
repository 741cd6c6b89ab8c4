#include "vision/rcnn/parts.h"

#include "base/phrase.h"
#include "vision/checkpoint/refusal.h"
#include "vision/nn/convolution.h"

#include <ATen/ops/group_norm.h>

namespace sortie::vision {
namespace {

const Message scope =
    " " + phrase("Sortie runs the standard Mask R-CNN and Faster R-CNN on a ResNet with an FPN.");

} // namespace

Parts::Parts(const StateDict &all, std::string_view prefix, Weights &source) : weights(source)
{
    for (const auto &[name, value] : all) {
        if (name.starts_with(prefix) && !name.ends_with("num_batches_tracked")) {
            m_entries[name.substr(prefix.size())] = value;
            m_unused.insert(name.substr(prefix.size()));
        }
    }
}

bool Parts::hasAny(std::string_view prefix) const
{
    const auto next = m_entries.lower_bound(prefix);
    return next != m_entries.end() && next->first.starts_with(prefix);
}

at::Tensor Parts::parameter(const std::string &name, std::int64_t rank)
{
    const auto found = m_entries.find(name);
    if (found == m_entries.end())
        refuseUnsupported(phrase("This is a kind of R-CNN that has no \"%1\".", name) + scope);
    m_unused.erase(name);
    return weights.parameter(found->second, rank);
}

at::Tensor Parts::buffer(const std::string &name)
{
    const auto found = m_entries.find(name);
    m_unused.erase(name);
    return found == m_entries.end() ? at::Tensor() : weights.read(found->second);
}

Filter Parts::filter(const std::string &layer, std::int64_t stride)
{
    const at::Tensor weight = parameter(layer + ".weight", 4);
    const at::Tensor bias =
        m_entries.contains(layer + ".bias") ? parameter(layer + ".bias", 1) : at::Tensor();
    return {weight, bias, {stride, stride}, {weight.size(2) / 2, weight.size(3) / 2}};
}

Unit Parts::unit(Filter filter, const std::string &norm, Activation::Kind activation,
                 const RcnnSettings &settings)
{
    const Runtime runtime = weights.runtime();
    if (!has(norm))
        return Convolution(std::move(filter), {activation}, runtime);
    const at::Tensor scale = parameter(norm + ".weight", 1);
    const at::Tensor shift = parameter(norm + ".bias", 1);
    const at::Tensor mean = buffer(norm + ".running_mean");
    const at::Tensor variance = buffer(norm + ".running_var");
    const bool hasStatistics = mean.defined() && variance.defined();
    // The oldest backbones have their statistics folded in already. Elsewhere, none means group
    // normalisation.
    const bool isInBackbone = norm.starts_with("backbone.bottom_up.");
    if (hasStatistics || (isInBackbone && !settings.usesGroupNorm)) {
        requireFit(scale.sizes() == shift.sizes());
        filter.fold(hasStatistics ? Affine::fromStatistics(scale, shift, mean, variance, settings.normEpsilon)
                                  : Affine{scale, shift});
        return Convolution(std::move(filter), {activation}, runtime);
    }
    return [convolution = Convolution(std::move(filter), {}, runtime), scale = runtime.place(scale),
            shift = runtime.place(shift), activation](const Maps &input, const Shortcut &shortcut) {
        constexpr int groups = 32;
        return finished(at::group_norm(convolution(input), groups, scale, shift), {activation}, shortcut);
    };
}

void Parts::ignore(std::string_view prefix)
{
    std::erase_if(m_unused, [prefix](const std::string &name) { return name.starts_with(prefix); });
}

void Parts::checkAllUsed() const
{
    if (m_unused.empty())
        return;
    std::set<std::string> layers;
    for (const std::string &name : m_unused)
        layers.insert(printable(name.substr(0, name.rfind('.'))));
    refuseUnsupported(phrase("The checkpoint has layers that Sortie does not know: %L1.", listOf(layers)) +
                      scope);
}

Layer layerOf(Unit unit)
{
    return [unit = std::move(unit)](const Maps &input) { return unit(input, {}); };
}

} // namespace sortie::vision
