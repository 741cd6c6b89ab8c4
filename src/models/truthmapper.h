#pragma once

#include "models/classmapper.h"

namespace sortie::models {

/// Gives the labels of images as the model's task needs them.
class TruthMapper : public ClassMapper {
public:
    explicit TruthMapper(detection::ModelInfo model) : ClassMapper(std::move(model)) {}

    [[nodiscard]] bool hasTruth(const Image &image) const;
    /// Masks, which take time to fill in, only if they are asked for.
    Targets targetsOf(const Image &image, QSize size, bool withMasks = false);
};

} // namespace sortie::models
