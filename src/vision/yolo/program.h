#pragma once

#include <ATen/core/Tensor.h>

#include <functional>

namespace sortie::vision {

/// From fp32 maps to all the tensors that the program returns, in order and in fp32 on the CPU.
using Program = std::function<std::vector<at::Tensor>(const at::Tensor &)>;

/// Loading TorchScript already runs parts of it.
Program loadProgram(std::string_view bytes, at::Device device);

} // namespace sortie::vision
