#pragma once

#include "base/message.h"

#include <opencv2/core/mat.hpp>

#include <string>
#include <string_view>

namespace sortie::vision {

/// Upright, 8-bit and blue-green-red: what the trainers' cv2.imread gives.
struct Image {
    cv::Mat bgr;
    Message conversion; ///< What had to change, such as "grey, made colour".
};

/// These throw Refusal.
Image decodeImage(std::string_view bytes);
Image readImage(const std::string &path);

} // namespace sortie::vision
