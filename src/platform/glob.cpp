#include "platform/glob.h"

#include <clocale>
#include <fnmatch.h>

namespace sortie {

namespace {

constexpr auto none = std::string_view::npos;

/// A slash inside a set, as in "[^/]", does not end a part of a pattern.
std::size_t endOfPart(std::string_view pattern)
{
    std::size_t at = 0;
    while (at < pattern.size() && pattern[at] != '/') {
        const std::size_t endOfSet = pattern[at] == '[' ? pattern.find(']', at + 2) : none;
        at = endOfSet != none ? endOfSet + 1 : at + (pattern[at] == '\\' ? 2 : 1);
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

bool matchesName(const std::string &pattern, const std::string &name)
{
    // Git compares bytes. In a UTF-8 locale fnmatch would not, and would take four times as long.
    static auto *const bytewise = newlocale(LC_ALL_MASK, "C", nullptr);
    auto *const own = uselocale(bytewise);
    const bool matches = fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
    uselocale(own);
    return matches;
}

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
        } else if (!matchesName(std::string(part), std::string(take(path, path.find('/'))))) {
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
