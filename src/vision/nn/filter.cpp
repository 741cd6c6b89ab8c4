#include "vision/nn/filter.h"

#include <ATen/ops/elu.h>
#include <ATen/ops/gelu.h>
#include <ATen/ops/hardsigmoid.h>
#include <ATen/ops/hardswish.h>
#include <ATen/ops/leaky_relu.h>
#include <ATen/ops/mish.h>
#include <ATen/ops/silu.h>

namespace sortie::vision {

void Activation::applyTo(at::Tensor &tensor) const
{
    // clang-format off
    switch (kind) {
    case None: break;
    case Silu: at::silu_(tensor); break;
    case Relu: tensor.relu_(); break;
    case LeakyRelu: at::leaky_relu_(tensor, slope); break;
    case Relu6: tensor.clamp_(0, 6); break;
    case Hardswish: at::hardswish_(tensor); break;
    case Hardsigmoid: at::hardsigmoid_(tensor); break;
    case Mish: at::mish_(tensor); break;
    case Gelu: at::gelu_(tensor); break;
    case Elu: at::elu_(tensor, slope); break;
    case Sigmoid: tensor.sigmoid_(); break;
    case Tanh: tensor.tanh_(); break;
    }
    // clang-format on
}

Affine Affine::fromStatistics(const at::Tensor &weight, const at::Tensor &bias, const at::Tensor &mean,
                              const at::Tensor &variance, double epsilon)
{
    requireFit(weight.sizes() == bias.sizes() && weight.sizes() == mean.sizes() &&
               weight.sizes() == variance.sizes());
    const at::Tensor scale = weight.mul(variance.add(epsilon).rsqrt_());
    return {scale, bias.sub(mean.mul(scale))};
}

void Filter::fold(const Affine &affine)
{
    requireFit(affine.scale.numel() == weight.size(0));
    weight.mul_(affine.scale.view({-1, 1, 1, 1}));
    bias = bias.defined() ? affine.shift.addcmul(bias, affine.scale) : affine.shift;
}

at::Tensor finished(at::Tensor sums, Activation activation, const Shortcut &shortcut)
{
    if (shortcut.maps.defined() && shortcut.isBeforeActivation)
        sums.add_(shortcut.maps);
    activation.applyTo(sums);
    if (!shortcut.maps.defined() || shortcut.isBeforeActivation)
        return sums;
    // The gradients of some activations are worked out from their results, which must then be left alone.
    return sums.requires_grad() ? sums.add(shortcut.maps) : sums.add_(shortcut.maps);
}

} // namespace sortie::vision
