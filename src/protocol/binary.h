#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace sortie::protocol {

static_assert(std::endian::native == std::endian::little,
              "Numbers are stored and sent as they lie in memory.");

template <typename T>
void put(std::string &bytes, const T &value)
{
    bytes.append(reinterpret_cast<const char *>(&value), sizeof value);
}

inline void putText(std::string &bytes, std::string_view text)
{
    put(bytes, std::uint32_t(text.size()));
    bytes += text;
}

/// Reads what put() wrote. Past the end it gives zeros and remembers the failure.
class BinaryReader {
public:
    explicit BinaryReader(std::string_view bytes) : m_rest(bytes) {}

    std::string_view take(std::size_t size)
    {
        m_failed |= size > m_rest.size();
        const std::string_view part = m_rest.substr(0, size);
        m_rest.remove_prefix(part.size());
        return part;
    }

    template <typename T>
    T get()
    {
        T value{};
        if (const std::string_view part = take(sizeof value); !m_failed)
            std::memcpy(&value, part.data(), part.size());
        return value;
    }

    std::string_view getText() { return take(get<std::uint32_t>()); }
    [[nodiscard]] bool atEnd() const { return m_rest.empty(); }
    [[nodiscard]] bool failed() const { return m_failed; }

private:
    std::string_view m_rest;
    bool m_failed = false;
};

} // namespace sortie::protocol
