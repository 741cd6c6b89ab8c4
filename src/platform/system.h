#pragma once

#include <cstdint>
#include <string>
#include <string_view>

/// Single calls that standard C++ lacks.
namespace sortie {

int currentProcessId();

/// It differs after each start of the machine.
std::string bootId();

/// For libraries that read the environment. Call it before there are other threads.
void setVariable(const char *name, const std::string &value);

/// Seconds since 1970, as strftime() writes them.
std::string formatUtc(const char *format, std::int64_t seconds);

/// Unlike string_view::find(), it takes linear time whatever the bytes are.
std::size_t findBytes(std::string_view text, std::string_view piece);

/// How many cells of a terminal the character takes; -1 if it is not printable, or not known.
int cellsOf(char32_t character);

} // namespace sortie
