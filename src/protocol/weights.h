#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace sortie::protocol {

/// Whether a file's name is one that trainers give to weights.
inline bool isWeightsFile(std::string_view path)
{
    static constexpr std::array endings{".pt",          ".pth",     ".ckpt",    ".safetensors", ".onnx",
                                        ".torchscript", ".h5",      ".keras",   ".pkl",         ".joblib",
                                        ".gguf",        ".pth.tar", "model.bin"};
    return std::ranges::any_of(endings, [&](std::string_view ending) { return path.ends_with(ending); });
}

} // namespace sortie::protocol
