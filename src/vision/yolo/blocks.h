#pragma once

#include "vision/nn/convolution.h"
#include "vision/yolo/module.h"

#include <span>

namespace sortie::vision {

/// A module to build a layer from, with the weights that it refers to.
struct Block : Module {
    Block(Module module, Weights &source) : Module(module), weights(source) {}

    [[nodiscard]] Block part(std::string_view name) const { return {child(name), weights}; }
    [[nodiscard]] std::vector<Block> parts() const;
    /// The layer that this module is, by its kind.
    [[nodiscard]] Layer layer() const;
    [[nodiscard]] Layer layer(std::string_view name) const { return part(name).layer(); }
    /// Each member of the list `name`.
    [[nodiscard]] std::vector<Layer> layers(std::string_view name) const;
    /// A number or a pair of them.
    [[nodiscard]] Pair pair(std::string_view name) const;

    Weights &weights;
};

/// What Sortie knows about some classes of module.
struct BlockKind {
    std::string_view classes; ///< Names with spaces between them.
    /// The children that it may have, or "*". Another child means that someone changed the class, and that
    /// the answer without it would be wrong.
    std::string_view children;
    Layer (*build)(const Block &); ///< Null for one that only its parent can use.
};

/// PyTorch's own layers and YOLO's kinds of convolution.
std::span<const BlockKind> basicKinds();
/// The residual, cross-stage and pooling blocks.
std::span<const BlockKind> compositeKinds();
std::span<const BlockKind> attentionKinds();
std::span<const BlockKind> headKinds();

/// Refuses, by their names, all the layers in the tree that Sortie does not know. Once this has passed, the
/// tree is known to be finite and of a sane size.
void checkLayers(const Module &root);

/// A Conv2d, and the BatchNorm2d after it if `owner` has one.
Filter filterOf(const Block &owner, std::string_view convolution, std::string_view norm);
Convolution denseOf(const Block &linear);
Activation activationOf(const Module &module);

/// A layer that ends by adding its second argument, within its last convolution where it has one.
using AddingLayer = std::function<at::Tensor(const Maps &, const at::Tensor &)>;
AddingLayer addingLayerOf(const Block &block);

/// The first and second half of the channels.
std::pair<at::Tensor, at::Tensor> halves(const Maps &maps);

} // namespace sortie::vision
