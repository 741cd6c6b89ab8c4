#include "base/hash.h"

#include "base/phrase.h"
#include "platform/fd.h"

#include <array>
#include <charconv>
#include <cinttypes>
#include <cstdio>
#include <fcntl.h>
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

Result<Digest> digestOfFile(const std::string &path, std::uint64_t size)
{
    SORTIE_LET(file, openFile(path, O_RDONLY));
    Hasher hasher;
    std::array<char, 1 << 16> buffer; // Left uninitialised: this runs once for each of a million small files.
    for (;;) {
        const auto count = readFully(file.get(), buffer.data(), std::min<std::uint64_t>(buffer.size(), size));
        if (!count)
            return systemError(phrase("read %1", path));
        hasher.add({buffer.data(), *count});
        size -= *count;
        if (*count < buffer.size())
            return hasher.digest();
    }
}

} // namespace sortie
