#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sortie {

/// Empty parts are kept, apart from one after a final separator.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string_view trimmed(std::string_view text);
inline bool contains(std::string_view text, std::string_view piece)
{
    return text.find(piece) != std::string_view::npos;
}

/// The number that the text starts with, after any blanks.
std::optional<double> leadingNumber(std::string_view text);

/// One word for a POSIX shell, whatever it holds.
std::string shellQuoted(std::string_view text);

/// Terminal output as plain lines: escape codes are dropped, and so is text that a carriage return overwrote.
std::string plainText(std::string_view output);
/// The last `count` lines of plainText() that are not blank.
std::string lastLines(std::string_view output, std::size_t count);

} // namespace sortie
