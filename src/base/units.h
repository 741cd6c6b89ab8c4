#pragma once

#include "base/message.h"

#include <cstdint>
#include <string>

namespace sortie {

inline constexpr std::uint64_t kibibyte = 1024;
inline constexpr std::uint64_t mebibyte = 1024 * kibibyte;
inline constexpr std::uint64_t gibibyte = 1024 * mebibyte;

/// "512 B", "1.5 MB", "16 GB", in powers of 1024.
std::string formatBytes(std::uint64_t bytes);

/// "42 s", "3 min 5 s", "2 h 10 min", "3 d 4 h".
Message formatDuration(double seconds);

/// Seconds since 1970.
double unixTime();

} // namespace sortie
