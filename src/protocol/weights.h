#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace sortie::protocol {

/// Whether a file's name is one that trainers give to weights.
inline bool isWeightsFile(std::string_view path)
{
    static constexpr std::array endings{".pt",          ".pth",  ".ckpt",    ".safetensors", ".onnx",
                                        ".torchscript", ".h5",   ".hdf5",    ".keras",       ".pkl",
                                        ".joblib",      ".gguf", ".pth.tar", ".pt2",         ".tflite",
                                        ".pdparams",    ".nemo", "model.bin"};
    const bool isShard = path.ends_with(".bin") && path.find("model-0") != path.npos;
    return isShard ||
           std::ranges::any_of(endings, [&](std::string_view ending) { return path.ends_with(ending); });
}

} // namespace sortie::protocol
