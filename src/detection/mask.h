#pragma once

#include "base/result.h"

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

namespace sortie::detection {

/// The pixels of one object, in COCO's run-length form: the lengths of alternating runs of outside and inside
/// pixels, down each column of the whole image, starting with outside.
struct Mask {
    int width = 0;
    int height = 0;
    std::vector<std::uint32_t> runs;

    /// No mask at all, as opposed to one that covers nothing.
    [[nodiscard]] bool isNull() const { return runs.empty(); }
    /// Whether the runs add up to the image. The functions below rely on it.
    [[nodiscard]] bool isSound() const;
    [[nodiscard]] std::uint64_t area() const;
    bool operator==(const Mask &) const = default;
};

/// A part of an image, a byte for each pixel, row by row; not zero means inside. It may overhang the
/// image.
struct MaskWindow {
    const std::uint8_t *bytes = nullptr;
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
    std::size_t stride = 0; ///< Bytes from one row to the next.
};

/// The mask of a `width` by `height` image in which all beyond the window is outside.
Mask encodeMask(const MaskWindow &window, int width, int height);

/// Calls `visit(x, top, bottom)` for each vertical stretch of inside pixels. `bottom` is one past its end.
void forEachSpan(const Mask &mask, const std::function<void(int, int, int)> &visit);

/// Keeps only what is in columns [left, right) and rows [top, bottom).
Mask cropMask(const Mask &mask, int left, int top, int right, int bottom);

/// Intersection over union; 0 for masks of different images.
double iouOf(const Mask &a, const Mask &b);

/// The "counts" string of COCO's compressed RLE, and back.
std::string toCocoCounts(const Mask &mask);
Result<Mask> fromCocoCounts(std::string_view counts, int width, int height);

} // namespace sortie::detection
