#pragma once

#include "base/result.h"

#include <compare>
#include <cstdint>
#include <memory>
#include <string_view>

struct XXH3_state_s;

namespace sortie {

/// An XXH3-128 checksum. It names content and detects damage; SSH, not this, keeps forgers out.
struct Digest {
    std::uint64_t high = 0;
    std::uint64_t low = 0;

    auto operator<=>(const Digest &) const = default;
    [[nodiscard]] std::string hex() const;
    /// All zeros for text that hex() did not make.
    static Digest fromHex(std::string_view hex);
};

struct DigestHash {
    std::size_t operator()(const Digest &digest) const { return digest.low; }
};

class Hasher {
public:
    Hasher();
    void reset();
    void add(std::string_view bytes);
    [[nodiscard]] Digest digest() const;

private:
    std::unique_ptr<XXH3_state_s, void (*)(XXH3_state_s *)> m_state;
};

Digest digestOf(std::string_view bytes);

} // namespace sortie
