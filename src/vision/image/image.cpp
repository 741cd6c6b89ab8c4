#include "vision/image/image.h"

#include "base/phrase.h"
#include "base/units.h"
#include "vision/checkpoint/mappedfile.h"
#include "vision/image/decoders.h"

#include <libexif/exif-data.h>
#include <opencv2/core.hpp>

#include <memory>

namespace sortie::vision {
namespace {

/// EXIF's orientation, 1 to 8. Damaged EXIF is common and harmless, so it reads as upright.
int orientationIn(std::string_view exif)
{
    if (exif.empty())
        return 1;
    const std::string_view label("Exif\0\0", 6);
    const std::string block = std::string(exif.starts_with(label) ? "" : label).append(exif);
    const std::unique_ptr<ExifData, void (*)(ExifData *)> data(
        exif_data_new_from_data(reinterpret_cast<const unsigned char *>(block.data()),
                                unsigned(block.size())),
        exif_data_unref);
    const ExifEntry *entry =
        data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    return entry && entry->size >= 2 ? exif_get_short(entry->data, exif_data_get_byte_order(data.get())) : 1;
}

cv::Mat upright(cv::Mat pixels, int orientation)
{
    if (orientation >= 5 && orientation <= 8) {
        pixels = pixels.t();
        orientation -= 4;
    }
    // OpenCV's codes for flipping across, both ways, and upside down.
    constexpr int flips[] = {1, -1, 0};
    if (orientation >= 2 && orientation <= 4)
        cv::flip(pixels, pixels, flips[orientation - 2]);
    return pixels;
}

Message conversionOf(const Decoded &decoded)
{
    Message text;
    const auto note = [&text](bool applies, const Message &change) {
        if (applies)
            text += (text.empty() ? "" : "; ") + change;
    };
    note(decoded.bits > 8, phrase("%1-bit, cut to 8 bits", decoded.bits));
    note(decoded.wasGrey, phrase("grey, made colour"));
    note(decoded.wasCmyk, phrase("CMYK, made RGB"));
    note(decoded.hadAlpha, phrase("transparency dropped"));
    return text;
}

} // namespace

Image decodeImage(std::string_view bytes)
{
    const Decoded decoded = bytes.starts_with("\xff\xd8\xff") ? decodeJpeg(bytes)
                            : bytes.starts_with("\x89PNG")    ? decodePng(bytes)
                                                              : decodeOtherFormat(bytes);
    return {upright(decoded.bgr, orientationIn(decoded.exif)), conversionOf(decoded)};
}

Image readImage(const std::string &path)
{
    // OpenCV counts a file's bytes in an int.
    const MappedFile file(path, 2 * gibibyte - 1, phrase("image"));
    return decodeImage(file.bytes());
}

} // namespace sortie::vision
