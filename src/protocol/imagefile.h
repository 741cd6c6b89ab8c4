#pragma once

#include <string_view>

namespace sortie::protocol {

/// Whether environment.image is a path on the machine, to an image or a sandbox of Apptainer or Singularity.
inline bool isImageFile(std::string_view image)
{
    return image.starts_with('/') || image.starts_with("~/");
}

} // namespace sortie::protocol
