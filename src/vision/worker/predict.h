#pragma once

#include "vision/image/image.h"
#include "vision/nn/model.h"

namespace sortie::vision {

Image imageOf(const std::string &path, std::string_view bytes);

/// The error for the exception that is being handled.
Error currentError();

/// `model` is null if only the pixels are wanted.
detection::Reply predictOne(Model *model, const detection::PredictRequest &request);

/// Hands `send` each image's reply, in order, until it returns false. The next images are decoded while the
/// model works on these.
void predictInBatches(Model &model, std::span<const detection::PredictRequest> requests,
                      const std::function<bool(const detection::Reply &)> &send);

} // namespace sortie::vision
