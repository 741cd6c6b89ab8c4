#include "base/phrase.h"
#include "vision/image/decoders.h"

#include <cstring>

#include <png.h>

namespace sortie::vision {
namespace {

[[noreturn]] void onError(png_structp /*decoder*/, png_const_charp message)
{
    refuseDamagedImage(message);
}

void onRead(png_structp decoder, png_bytep buffer, std::size_t size)
{
    auto &rest = *static_cast<std::string_view *>(png_get_io_ptr(decoder));
    if (size > rest.size())
        refuseDamagedImage(phrase("its end is missing"));
    std::memcpy(buffer, rest.data(), size);
    rest.remove_prefix(size);
}

struct Reader {
    Reader() = default;
    Reader(const Reader &) = delete;
    Reader &operator=(const Reader &) = delete;
    ~Reader() { png_destroy_read_struct(&decoder, &info, nullptr); }

    png_structp decoder =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, onError, [](png_structp, png_const_charp) {});
    png_infop info = png_create_info_struct(decoder);
};

} // namespace

Decoded decodePng(std::string_view bytes)
{
    const Reader reader;
    png_structp decoder = reader.decoder;
    png_infop info = reader.info;
    png_set_read_fn(decoder, &bytes, onRead);
    png_set_user_limits(decoder, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(decoder, info);
    const png_uint_32 width = png_get_image_width(decoder, info);
    const png_uint_32 height = png_get_image_height(decoder, info);
    checkPixelCount(width, height);

    const int colours = png_get_color_type(decoder, info);
    Decoded decoded{.bgr = cv::Mat(int(height), int(width), CV_8UC3),
                    .wasGrey = !(colours & PNG_COLOR_MASK_COLOR),
                    .hadAlpha = colours & PNG_COLOR_MASK_ALPHA || png_get_valid(decoder, info, PNG_INFO_tRNS),
                    .bits = png_get_bit_depth(decoder, info)};
    png_set_expand(decoder);
    png_set_strip_16(decoder);
    png_set_strip_alpha(decoder);
    png_set_gray_to_rgb(decoder);
    png_set_bgr(decoder);
    const int passes = png_set_interlace_handling(decoder);
    png_read_update_info(decoder, info);
    for (int pass = 0; pass < passes; ++pass) {
        for (int y = 0; y < decoded.bgr.rows; ++y)
            png_read_row(decoder, decoded.bgr.ptr(y), nullptr);
    }
    // EXIF may follow the pixels. A file that ends early here has still given all of those.
    if (bytes.find("IEND") != std::string_view::npos && bytes.find("eXIf") != std::string_view::npos)
        png_read_end(decoder, info);
    png_bytep exif = nullptr;
    png_uint_32 exifSize = 0;
    if (png_get_eXIf_1(decoder, info, &exifSize, &exif))
        decoded.exif.assign(reinterpret_cast<const char *>(exif), exifSize);
    return decoded;
}

} // namespace sortie::vision
