#include "base/phrase.h"
#include "platform/memory.h"
#include "platform/system.h"
#include "vision/checkpoint/refusal.h"
#include "vision/image/codecmodule.h"

namespace sortie::vision {
namespace {

// OpenCV reads its limit as it is loaded, by when other threads may be reading the environment.
[[gnu::constructor]] void limitPixels()
{
    setVariable("OPENCV_IO_MAX_IMAGE_PIXELS", std::to_string(pixelLimit));
}

/// OpenCV's codecs bring in over a hundred libraries, which would add a third to the start and the memory of
/// every run. So they are loaded by the first image that is neither JPEG nor PNG.
auto *loadCodecs()
{
    std::string whyNot;
    void *function = loadFunction("sortie-codecs", "sortieDecodeImage", whyNot);
    if (!function)
        refuseUnsupported(phrase("The decoders for this kind of image cannot be loaded (%1). Install Sortie "
                                 "again, or save the image as JPEG or PNG.",
                                 whyNot));
    return reinterpret_cast<decltype(&sortieDecodeImage)>(function);
}

} // namespace

Decoded decodeOtherFormat(std::string_view bytes)
{
    if (bytes.starts_with("version https://git-lfs"))
        throw Refusal(ErrorCode::BadInput,
                      phrase("This is a Git LFS pointer, not the image itself. Run \"git lfs pull\" in the "
                             "repository that it came from."));
    static auto *const decode = loadCodecs();
    Decoded decoded;
    const CodecOutcome outcome = decode(bytes.data(), bytes.size(), &decoded);
    if (outcome == CodecOutcome::TooLarge)
        refuseLargeImage("");
    if (outcome == CodecOutcome::Unreadable)
        throw Refusal(ErrorCode::BadInput,
                      phrase("This is not an image that Sortie can read, or it is damaged. "
                             "Save it as JPEG, PNG, TIFF, WebP or BMP."));
    return decoded;
}

} // namespace sortie::vision
