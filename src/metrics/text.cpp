#include "metrics/text.h"

#include "base/unicode.h"

#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>

namespace sortie::metrics {

std::string lowered(std::string_view text)
{
    std::string result(text);
    for (char &c : result) {
        if (c >= 'A' && c <= 'Z')
            c += 'a' - 'A';
    }
    return result;
}

std::optional<double> parseNumber(std::string_view text)
{
    if (text.starts_with('+'))
        text.remove_prefix(1);
    double number = 0;
    const auto parsed = std::from_chars(text.data(), text.data() + text.size(), number);
    if (parsed.ec != std::errc() || parsed.ptr != text.data() + text.size())
        return std::nullopt;
    return number;
}

void appendNumber(std::string &text, double number)
{
    if (!std::isfinite(number)) {
        text += std::isnan(number) ? "NaN" : number > 0 ? "Infinity" : "-Infinity";
        return;
    }
    std::array<char, 32> digits{};
    char *const first = digits.data();
    // Left to itself, to_chars writes step 100000 as 1e+05, which scripts would read as a fraction.
    const bool isWhole = std::abs(number) < 1e15 && number == double(std::int64_t(number));
    text.append(first, isWhole ? std::to_chars(first, first + digits.size(), std::int64_t(number)).ptr
                               : std::to_chars(first, first + digits.size(), number).ptr);
}

std::string printable(std::string_view bytes)
{
    std::string text = validUtf8(bytes);
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool isC1Control = text[at] == '\xc2' && std::uint8_t(text[at + 1]) < 0xa0;
        if (isC1Control || std::uint8_t(text[at]) < ' ' || text[at] == '\x7f')
            text.replace(at, isC1Control ? 2 : 1, " ");
    }
    return text;
}

} // namespace sortie::metrics
