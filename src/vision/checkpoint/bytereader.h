#pragma once

#include "vision/checkpoint/refusal.h"

#include <cstdint>
#include <string_view>

namespace sortie::vision {

/// Walks over bytes, and refuses to pass their end.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes, std::uint64_t start = 0) : m_rest(bytes) { take(start); }

    [[nodiscard]] std::string_view rest() const { return m_rest; }

    std::string_view take(std::uint64_t count)
    {
        if (count > m_rest.size())
            refuseCutOff();
        const std::string_view taken = m_rest.substr(0, count);
        m_rest.remove_prefix(count);
        return taken;
    }

    /// A little-endian number of up to eight bytes.
    std::uint64_t number(std::size_t width)
    {
        const std::string_view bytes = take(width);
        std::uint64_t value = 0;
        for (std::size_t i = width; i-- > 0;)
            value = value << 8 | static_cast<unsigned char>(bytes[i]);
        return value;
    }

    std::string_view line()
    {
        const std::string_view text = take(m_rest.find('\n'));
        take(1);
        return text;
    }

private:
    std::string_view m_rest;
};

} // namespace sortie::vision
