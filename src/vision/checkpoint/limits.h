#pragma once

#include "base/units.h"

namespace sortie::vision {

inline constexpr std::uint64_t checkpointLimit = 8 * gibibyte;
/// Counts opcodes and names, but not the arrays that a plain pickle holds inline.
inline constexpr std::uint64_t pickleLimit = 64 * mebibyte;
/// One byte of pickle can ask for a record of eighty. The largest stock model makes about 150,000.
inline constexpr std::uint64_t recordLimit = 4'000'000;

} // namespace sortie::vision
