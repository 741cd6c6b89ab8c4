#include "base/unicode.h"

#include <array>
#include <cstdint>
#include <utility>

#include <utf8.h>

namespace sortie {

std::string_view TextDecoder::decode(std::string_view bytes)
{
    using enum Encoding;
    if (m_encoding == Utf8)
        return bytes;
    m_undecoded += bytes;
    static constexpr std::array<std::pair<std::string_view, Encoding>, 4> marks{
        {{"\xef\xbb\xbf", Utf8}, {"\xff\xfe", Utf16Little}, {"\xfe\xff", Utf16Big}, {"", Utf8}}};
    for (const auto &[mark, encoding] : marks) {
        if (m_encoding == Unknown && m_undecoded.starts_with(mark)) {
            m_encoding = encoding;
            m_undecoded.erase(0, mark.size());
        } else if (m_encoding == Unknown && mark.starts_with(m_undecoded)) {
            return {};
        }
    }
    if (m_encoding == Utf8)
        return m_text = std::exchange(m_undecoded, {});

    const std::size_t high = m_encoding == Utf16Little ? 1 : 0;
    std::u16string units;
    std::size_t whole = 0; // The first half of a surrogate pair waits for its second.
    for (std::size_t at = 0; at + 1 < m_undecoded.size(); at += 2) {
        units +=
            char16_t(std::uint8_t(m_undecoded[at + high]) << 8 | std::uint8_t(m_undecoded[at + 1 - high]));
        if (units.size() > whole + 1 || units.back() < 0xd800 || units.back() >= 0xdc00)
            whole = units.size();
    }
    m_undecoded.erase(0, 2 * whole);
    m_text.clear();
    utf8::unchecked::utf16to8(units.data(), units.data() + whole, std::back_inserter(m_text));
    return m_text;
}

std::string validUtf8(std::string_view bytes)
{
    std::string text;
    utf8::replace_invalid(bytes.begin(), bytes.end(), std::back_inserter(text));
    return text;
}

std::string decodedText(std::string_view bytes)
{
    return validUtf8(TextDecoder().decode(bytes));
}

} // namespace sortie
