#include "vision/image/decoders.h"

#include "base/phrase.h"
#include "vision/checkpoint/refusal.h"

namespace sortie::vision {

void refuseLargeImage(const std::string &size)
{
    throw Refusal(ErrorCode::TooLarge,
                  (size.empty()
                       ? phrase("The image is past the limit of %1 megapixels.", pixelLimit / 1'000'000)
                       : phrase("The image, at %1, is past the limit of %2 megapixels.", size,
                                pixelLimit / 1'000'000)) +
                      " " + phrase("Shrink it, or cut it into tiles."));
}

void checkPixelCount(std::uint64_t width, std::uint64_t height)
{
    if (width * height > pixelLimit)
        refuseLargeImage(std::to_string(width) + " x " + std::to_string(height));
}

void refuseDamagedImage(const Message &finding)
{
    throw Refusal(ErrorCode::BadInput, phrase("The image is damaged (%L1). Copy or save it again.", finding));
}

} // namespace sortie::vision
