#include "base/hash.h"

#include <array>
#include <charconv>
#include <cinttypes>
#include <cstdio>
#include <xxhash.h>

namespace sortie {

std::string Digest::hex() const
{
    std::array<char, 33> text{};
    std::snprintf(text.data(), text.size(), "%016" PRIx64 "%016" PRIx64, high, low);
    return text.data();
}

Digest Digest::fromHex(std::string_view hex)
{
    Digest digest;
    if (hex.size() == 32) {
        std::from_chars(hex.begin(), hex.begin() + 16, digest.high, 16);
        std::from_chars(hex.begin() + 16, hex.end(), digest.low, 16);
    }
    return digest;
}

Hasher::Hasher() : m_state(XXH3_createState(), [](XXH3_state_s *state) { XXH3_freeState(state); })
{
    reset();
}

void Hasher::reset()
{
    XXH3_128bits_reset(m_state.get());
}

void Hasher::add(std::string_view bytes)
{
    XXH3_128bits_update(m_state.get(), bytes.data(), bytes.size());
}

Digest Hasher::digest() const
{
    const XXH128_hash_t hash = XXH3_128bits_digest(m_state.get());
    return {hash.high64, hash.low64};
}

Digest digestOf(std::string_view bytes)
{
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return {hash.high64, hash.low64};
}

} // namespace sortie
