#pragma once

#include "platform/diskuse.h"

#include <sys/stat.h>

namespace sortie {

inline FileUse useOf(const struct stat &status)
{
    constexpr std::uint64_t blockSize = 512;
    return {std::uint64_t(status.st_blocks) * blockSize, S_ISDIR(status.st_mode) ? 1 : status.st_nlink,
            status.st_dev, status.st_ino};
}

} // namespace sortie
