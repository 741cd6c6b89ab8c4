#pragma once

#include "base/textutil.h"

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace sortie::metrics {

using Words = std::initializer_list<std::string_view>;

struct TextHash {
    using is_transparent = void;
    std::size_t operator()(std::string_view text) const { return std::hash<std::string_view>{}(text); }
};

/// Looks up a string_view without copying it.
template <typename T>
using TextMap = std::unordered_map<std::string, T, TextHash, std::equal_to<>>;

std::string lowered(std::string_view text);

inline bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

inline bool isOneOf(std::string_view text, Words words)
{
    return std::ranges::find(words, text) != words.end();
}

inline bool containsAny(std::string_view text, Words words)
{
    return std::ranges::any_of(words, [text](auto word) { return contains(text, word); });
}

/// The whole text as a number, whatever the locale. Reads "nan" and "inf" too.
std::optional<double> parseNumber(std::string_view text);
/// The shortest text that reads back as the same number; "NaN", "Infinity" or "-Infinity" for those.
void appendNumber(std::string &text, double number);

/// Valid UTF-8 with no control characters. Stray bytes become U+FFFD.
std::string printable(std::string_view bytes);

} // namespace sortie::metrics
