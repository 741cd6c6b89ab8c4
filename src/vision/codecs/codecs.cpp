#include "vision/image/codecmodule.h"

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <webp/demux.h>

#include <memory>

namespace {

/// OpenCV 4.6 does not read it.
std::string exifOfWebp(const WebPData &file)
{
    const std::unique_ptr<WebPDemuxer, void (*)(WebPDemuxer *)> chunks(WebPDemux(&file), WebPDemuxDelete);
    WebPChunkIterator found{};
    if (!chunks || !WebPDemuxGetChunk(chunks.get(), "EXIF", 1, &found))
        return {};
    return {reinterpret_cast<const char *>(found.chunk.bytes), found.chunk.size};
}

cv::Mat toEightBits(const cv::Mat &pixels)
{
    cv::Mat result = pixels;
    if (pixels.depth() == CV_16U) {
        // Rounding after this offset keeps the high byte.
        pixels.convertTo(result, CV_8U, 1. / 256, -127.5 / 256);
    } else if (pixels.depth() != CV_8U) {
        // Such files have no agreed white.
        double brightest = 0;
        cv::minMaxIdx(pixels.reshape(1), nullptr, &brightest);
        pixels.convertTo(result, CV_8U, 255 / std::max(brightest, 1.));
    }
    return result;
}

} // namespace

CodecOutcome sortieDecodeImage(const char *bytes, std::size_t size, sortie::vision::Decoded *decoded)
{
    const auto *const first = reinterpret_cast<const uchar *>(bytes);
    cv::Mat pixels;
    try {
        pixels = cv::imdecode(cv::_InputArray(first, int(size)), cv::IMREAD_UNCHANGED);
    } catch (const cv::Exception &failure) {
        if (failure.err.find("MAX_IMAGE") != std::string::npos)
            return CodecOutcome::TooLarge;
    }
    if (pixels.empty() || pixels.channels() == 2 || pixels.channels() > 4)
        return CodecOutcome::Unreadable;
    *decoded = {.bgr = toEightBits(pixels),
                .exif = exifOfWebp({first, size}),
                .wasGrey = pixels.channels() == 1,
                .hadAlpha = pixels.channels() == 4,
                .bits = int(pixels.elemSize1()) * 8};
    if (decoded->wasGrey || decoded->hadAlpha)
        cv::cvtColor(decoded->bgr, decoded->bgr, decoded->wasGrey ? cv::COLOR_GRAY2BGR : cv::COLOR_BGRA2BGR);
    return CodecOutcome::Decoded;
}
