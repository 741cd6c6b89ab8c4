#include "base/glob.h"

#include <cwctype>
#include <string>

namespace sortie {

namespace {

constexpr auto none = std::string_view::npos;

struct SetMatch {
    std::size_t length = 0; ///< 0 for a set that is never closed.
    bool matches = false;
};

/// Tests a byte against the `[...]` at the start of `pattern`.
SetMatch matchSet(std::string_view pattern, unsigned char byte)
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
            return {at + 1, found != negated};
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
    return {};
}

/// How much of `pattern` one byte uses up; 0 if it does not match.
std::size_t matchByte(std::string_view pattern, char byte)
{
    switch (pattern.front()) {
    case '?':
        return 1;
    case '[': {
        const SetMatch set = matchSet(pattern, byte);
        return set.matches ? set.length : 0;
    }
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

/// A slash inside a set, as in "[^/]", does not end a part of a pattern.
std::size_t endOfPart(std::string_view pattern)
{
    std::size_t at = 0;
    while (at < pattern.size() && pattern[at] != '/') {
        const bool isEscape = pattern[at] == '\\';
        at += isEscape             ? 2
              : pattern[at] == '[' ? std::max<std::size_t>(1, matchSet(pattern.substr(at), 0).length)
                                   : 1;
    }
    return at;
}

std::string_view take(std::string_view &path, std::size_t size)
{
    const std::string_view name = path.substr(0, size);
    path.remove_prefix(std::min(path.size(), name.size() + 1));
    return name;
}

} // namespace

bool matchesGlob(std::string_view pattern, std::string_view path)
{
    std::string_view afterStars;
    std::string_view retryFrom;
    while (!path.empty()) {
        const std::string_view part = take(pattern, endOfPart(pattern));
        if (part.size() >= 2 && part.find_first_not_of('*') == none) {
            if (pattern.empty())
                return true;
            afterStars = pattern;
            retryFrom = path;
        } else if (!matchesName(part, take(path, path.find('/')))) {
            if (afterStars.empty())
                return false;
            take(retryFrom, retryFrom.find('/'));
            pattern = afterStars;
            path = retryFrom;
        }
    }
    return pattern.empty();
}

} // namespace sortie
