#include "base/glob.h"

#include <cwctype>
#include <string>

namespace sortie {

namespace {

constexpr auto none = std::string_view::npos;

/// Tests a byte against the `[...]` at the start of `pattern`, and returns the length of that part if it
/// matches.
std::size_t matchSet(std::string_view pattern, unsigned char byte)
{
    const bool negated = pattern.size() > 1 && (pattern[1] == '!' || pattern[1] == '^');
    const std::size_t first = negated ? 2 : 1;
    const auto literalAt = [&](std::size_t &at) -> unsigned char {
        at += pattern[at] == '\\' && at + 1 < pattern.size() ? 1 : 0;
        return pattern[at++];
    };
    bool found = false;
    for (std::size_t at = first; at < pattern.size();) {
        if (pattern[at] == ']' && at > first)
            return found != negated ? at + 1 : 0;
        if (const std::size_t end = pattern.find(":]", at + 2);
            pattern.substr(at, 2) == "[:" && end != none) {
            const std::string name(pattern.substr(at + 2, end - at - 2));
            found |= byte < 128 && std::iswctype(byte, std::wctype(name.c_str())) != 0;
            at = end + 2;
            continue;
        }
        const unsigned char low = literalAt(at);
        const bool isRange = at + 1 < pattern.size() && pattern[at] == '-' && pattern[at + 1] != ']';
        const unsigned char high = isRange ? literalAt(++at) : low;
        found |= byte == low || (byte > low && byte <= high);
    }
    return 0;
}

/// How much of `pattern` one byte uses up; 0 if it does not match.
std::size_t matchByte(std::string_view pattern, char byte)
{
    switch (pattern.front()) {
    case '?':
        return 1;
    case '[':
        return matchSet(pattern, byte);
    case '\\':
        return pattern.size() > 1 && pattern[1] == byte ? 2 : 0;
    default:
        return pattern.front() == byte ? 1 : 0;
    }
}

/// Only the latest star is ever retried, which keeps any pattern from taking exponential time.
bool matchesName(std::string_view pattern, std::string_view name)
{
    std::size_t at = 0;
    std::size_t afterStar = none;
    std::size_t retryFrom = 0;
    for (std::size_t position = 0; position < name.size();) {
        if (at < pattern.size() && pattern[at] == '*') {
            afterStar = ++at;
            retryFrom = position;
        } else if (const std::size_t used =
                       at < pattern.size() ? matchByte(pattern.substr(at), name[position]) : 0) {
            at += used;
            ++position;
        } else if (afterStar != none) {
            at = afterStar;
            position = ++retryFrom;
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('*', at) == none;
}

std::string_view takeName(std::string_view &path)
{
    const std::string_view name = path.substr(0, path.find('/'));
    path.remove_prefix(std::min(path.size(), name.size() + 1));
    return name;
}

} // namespace

bool matchesGlob(std::string_view pattern, std::string_view path)
{
    std::string_view afterStars;
    std::string_view retryFrom;
    while (!path.empty()) {
        const std::string_view part = takeName(pattern);
        if (part.size() >= 2 && part.find_first_not_of('*') == none) {
            if (pattern.empty())
                return true;
            afterStars = pattern;
            retryFrom = path;
        } else if (!matchesName(part, takeName(path))) {
            if (afterStars.empty())
                return false;
            takeName(retryFrom);
            pattern = afterStars;
            path = retryFrom;
        }
    }
    return pattern.empty();
}

} // namespace sortie
