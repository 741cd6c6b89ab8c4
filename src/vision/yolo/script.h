#pragma once

#include "vision/nn/model.h"

namespace sortie::vision {

class Checkpoint;
struct Runtime;

/// Opens a TorchScript export of YOLO, which is a program, if the request allows that. `bytes` are those of
/// `checkpoint`.
std::unique_ptr<Model> loadScript(Checkpoint &checkpoint, std::string_view bytes, const Runtime &runtime,
                                  const detection::LoadRequest &request, detection::ModelInfo info);

} // namespace sortie::vision
