#include "base/phrase.h"
#include "vision/image/decoders.h"

#include <cstdio>
#include <memory>

#include <jpeglib.h>
// After jpeglib.h, which it needs.
#include <jerror.h>

namespace sortie::vision {
namespace {

struct Errors : jpeg_error_mgr {
    bool reachedEnd = false;
};

[[noreturn]] void onError(j_common_ptr decoder)
{
    char message[JMSG_LENGTH_MAX];
    decoder->err->format_message(decoder, message);
    refuseDamagedImage(message);
}

/// A file that lacks only its closing marker is whole. One that ends while pixels are still due is not.
void onWarning(j_common_ptr decoder, int /*level*/)
{
    auto &errors = static_cast<Errors &>(*decoder->err);
    errors.reachedEnd = errors.reachedEnd || errors.msg_code == JWRN_JPEG_EOF;
    if (errors.reachedEnd && errors.msg_code == JWRN_HIT_MARKER)
        refuseDamagedImage(phrase("its end is missing"));
}

/// Each scan of a progressive file takes a few bytes to ask for, and a pass over the whole image.
void onProgress(j_common_ptr decoder)
{
    constexpr int mostScans = 200;
    if (reinterpret_cast<j_decompress_ptr>(decoder)->input_scan_number > mostScans)
        refuseDamagedImage(phrase("it has too many scans"));
}

std::string exifOf(const jpeg_decompress_struct &decoder)
{
    constexpr std::string_view label("Exif\0\0", 6);
    for (const jpeg_marker_struct *marker = decoder.marker_list; marker; marker = marker->next) {
        const std::string_view bytes(reinterpret_cast<const char *>(marker->data), marker->data_length);
        if (bytes.starts_with(label))
            return std::string(bytes);
    }
    return {};
}

/// JPEG keeps inks inverted, so that 255 is none.
cv::Mat fromInks(const cv::Mat &cmyk)
{
    cv::Mat bgr(cmyk.size(), CV_8UC3);
    auto *colour = bgr.ptr<cv::Vec3b>();
    const auto *inks = cmyk.ptr<cv::Vec4b>();
    for (std::size_t i = 0; i < cmyk.total(); ++i) {
        const int white = inks[i][3];
        for (int channel = 0; channel < 3; ++channel)
            colour[i][2 - channel] = static_cast<uchar>(white - (255 - inks[i][channel]) * white / 256);
    }
    return bgr;
}

} // namespace

Decoded decodeJpeg(std::string_view bytes)
{
    Errors errors;
    jpeg_progress_mgr progress = {onProgress};
    jpeg_decompress_struct decoder = {};
    decoder.err = jpeg_std_error(&errors);
    errors.error_exit = onError;
    errors.emit_message = onWarning;
    jpeg_create_decompress(&decoder);
    const std::unique_ptr<jpeg_decompress_struct, void (*)(j_decompress_ptr)> owner(&decoder,
                                                                                    jpeg_destroy_decompress);
    decoder.progress = &progress;
    jpeg_mem_src(&decoder, reinterpret_cast<const unsigned char *>(bytes.data()), bytes.size());
    jpeg_save_markers(&decoder, JPEG_APP0 + 1, 0xffff);
    jpeg_read_header(&decoder, TRUE);
    checkPixelCount(decoder.image_width, decoder.image_height);

    Decoded decoded{.exif = exifOf(decoder),
                    .wasGrey = decoder.num_components == 1,
                    .wasCmyk = decoder.num_components == 4};
    decoder.out_color_space = decoded.wasCmyk ? JCS_CMYK : JCS_EXT_BGR;
    jpeg_start_decompress(&decoder);
    cv::Mat pixels(int(decoder.output_height), int(decoder.output_width), CV_8UC(decoder.output_components));
    for (int y = 0; y < pixels.rows; ++y) {
        JSAMPROW row = pixels.ptr(y);
        jpeg_read_scanlines(&decoder, &row, 1);
    }
    decoded.bgr = decoded.wasCmyk ? fromInks(pixels) : pixels;
    return decoded;
}

} // namespace sortie::vision
