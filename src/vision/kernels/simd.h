#pragma once

#include "vision/kernels/kernels.h"

#include <immintrin.h>

#define SORTIE_INLINE [[gnu::always_inline]] inline
#define SORTIE_UNROLLED _Pragma("GCC unroll 16")

// Each instruction set's copy of these has a namespace of its own, so that the linker never merges them.
namespace sortie::vision::kernels::SORTIE_ISA {

#ifdef __AVX512F__
inline constexpr int lanes = 16;
#else
inline constexpr int lanes = 8;
#endif

using Floats = float __attribute__((vector_size(4 * lanes)));
using Words = std::uint32_t __attribute__((vector_size(4 * lanes)));

template <typename T>
SORTIE_INLINE T load(const void *from)
{
    T value;
    __builtin_memcpy(&value, from, sizeof value);
    return value;
}

template <typename T>
SORTIE_INLINE void store(void *to, T value)
{
    __builtin_memcpy(to, &value, sizeof value);
}

SORTIE_INLINE Floats all(float value)
{
    return value - Floats{};
}

#ifdef __AVX512F__
SORTIE_INLINE Floats larger(Floats a, Floats b)
{
    return _mm512_maskz_max_ps(0xffff, a, b);
}

/// One step of Newton's method from the processor's estimate is as exact as dividing, and quicker.
SORTIE_INLINE Floats quotient(Floats a, Floats b)
{
    const Floats estimate = _mm512_maskz_rcp14_ps(0xffff, b);
    return a * estimate * (2 - b * estimate);
}

SORTIE_INLINE Floats loadChannels(const char *pixel, Index channel, bool isBf16)
{
    if (isBf16)
        return Floats(Words(_mm512_maskz_cvtepu16_epi32(0xffff, load<__m256i>(pixel + 2 * channel))) << 16);
    return load<Floats>(pixel + 4 * channel);
}

SORTIE_INLINE void storeChannels(char *pixel, Index channel, bool isBf16, Floats values)
{
    if (isBf16)
        store(pixel + 2 * channel, _mm512_cvtneps_pbh(values));
    else
        store(pixel + 4 * channel, values);
}

/// Adds the products of the word at `input` with each lane's word of `weights`.
template <bool IsBf16>
SORTIE_INLINE Floats multiplyAdd(Floats sums, const char *input, Floats weights)
{
    if constexpr (IsBf16)
        return _mm512_dpbf16_ps(sums, __m512bh(_mm512_set1_epi32(load<int>(input))), __m512bh(weights));
    return sums + load<float>(input) * weights;
}
#else
SORTIE_INLINE Floats larger(Floats a, Floats b)
{
    return _mm256_max_ps(a, b);
}

SORTIE_INLINE Floats quotient(Floats a, Floats b)
{
    return a / b;
}

SORTIE_INLINE Floats loadChannels(const char *pixel, Index channel, bool /*isBf16*/)
{
    return load<Floats>(pixel + 4 * channel);
}

SORTIE_INLINE void storeChannels(char *pixel, Index channel, bool /*isBf16*/, Floats values)
{
    store(pixel + 4 * channel, values);
}

template <bool IsBf16>
SORTIE_INLINE Floats multiplyAdd(Floats sums, const char *input, Floats weights)
{
    return sums + load<float>(input) * weights;
}
#endif

/// x / (1 + e^-x), with e^-x split into a whole power of two and a Taylor series for the rest. Good to about
/// two parts in a million.
SORTIE_INLINE Floats silu(Floats x)
{
    // Adding this leaves the nearest whole number, plus the exponent's bias, in the low bits.
    constexpr float rounder = 0x1.8p23F + 127;
    constexpr float log2OfE = 1.44269504F;
    const Floats power = larger(all(-80), -larger(all(-80), x));
    const Floats rounded = power * log2OfE + rounder;
    const Floats rest = power - (rounded - rounder) * (1 / log2OfE);
    Floats series = rest * (1.F / 120) + 1.F / 24;
    series = (((series * rest + 1.F / 6) * rest + 0.5F) * rest + 1) * rest + 1;
    return quotient(x, series * Floats(Words(rounded) << 23) + 1);
}

SORTIE_INLINE void emit(const Sink &sink, Floats sums, Index pixel, Index channel)
{
    sums += load<Floats>(sink.bias + channel);
    const View &shortcut = sink.shortcut;
    if (shortcut.data && sink.addsBeforeActivation)
        sums += loadChannels(shortcut.data + pixel * shortcut.pixelBytes, channel, shortcut.isBf16);
    if (sink.activation == Fused::Silu)
        sums = silu(sums);
    else if (sink.activation == Fused::Relu)
        sums = larger(Floats{}, sums);
    if (shortcut.data && !sink.addsBeforeActivation)
        sums += loadChannels(shortcut.data + pixel * shortcut.pixelBytes, channel, shortcut.isBf16);
    storeChannels(sink.output.data + pixel * sink.output.pixelBytes, channel, sink.output.isBf16, sums);
}

} // namespace sortie::vision::kernels::SORTIE_ISA
