#pragma once

#include "base/message.h"

#include <opencv2/core/mat.hpp>

#include <cstdint>
#include <string>

namespace sortie::vision {

inline constexpr std::uint64_t pixelLimit = 250'000'000;

/// An image as it is stored, before its rotation.
struct Decoded {
    cv::Mat bgr;
    std::string exif; ///< With or without its label.
    bool wasGrey = false;
    bool wasCmyk = false;
    bool hadAlpha = false;
    int bits = 8;
};

Decoded decodeJpeg(std::string_view bytes);
Decoded decodePng(std::string_view bytes);
/// TIFF, WebP, BMP and whatever else OpenCV reads.
Decoded decodeOtherFormat(std::string_view bytes);

void checkPixelCount(std::uint64_t width, std::uint64_t height);
[[noreturn]] void refuseLargeImage(const std::string &size);
[[noreturn]] void refuseDamagedImage(const Message &finding);

} // namespace sortie::vision
