#pragma once

#include "vision/checkpoint/value.h"

#include <functional>
#include <string>

namespace sortie::vision {

enum class Element { Float16, BFloat16, Float32, Float64, Int32, Int64 };

std::size_t widthOf(Element element);

/// A tensor as it lies in a file. Every index that its sizes and strides allow is inside bytes().
struct StoredTensor {
    Element element = Element::Float32;
    std::vector<std::int64_t> sizes;
    std::vector<std::int64_t> strides;
    std::string_view inFile;
    std::string decoded; ///< In place of `inFile`, for an array that was pickled as text.

    /// From the first element on. They need not be aligned.
    [[nodiscard]] std::string_view bytes() const { return decoded.empty() ? inFile : decoded; }
};

/// Whether the record describes a PyTorch tensor or parameter, or a NumPy array.
bool isTensor(Value value);

/// `storage` gives the bytes that PyTorch keeps outside the pickle under a key.
StoredTensor describeTensor(Value value, const std::function<std::string_view(std::string_view)> &storage);

/// The bytes per element of a PyTorch storage class such as "HalfStorage".
std::size_t storageWidth(std::string_view className);

} // namespace sortie::vision
