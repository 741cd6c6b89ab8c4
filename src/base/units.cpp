#include "base/units.h"
#include "base/phrase.h"

#include <array>
#include <chrono>
#include <cmath>

namespace sortie {

std::string formatBytes(std::uint64_t bytes)
{
    static constexpr std::array names{" B", " KB", " MB", " GB", " TB", " PB", " EB"};
    auto value = double(bytes);
    std::size_t unit = 0;
    while (value >= 1024) {
        value /= 1024;
        ++unit;
    }
    const long tenths = std::lround(value * 10);
    if (tenths >= 100 || tenths % 10 == 0)
        return std::to_string(std::lround(value)) + names.at(unit);
    return std::to_string(tenths / 10) + "." + std::to_string(tenths % 10) + names.at(unit);
}

Message formatDuration(double seconds)
{
    const long whole = seconds > 0 ? std::lround(seconds) : 0;
    const long days = whole / 86400;
    const long hours = whole / 3600 % 24;
    const long minutes = whole / 60 % 60;
    const long rest = whole % 60;
    if (days > 0)
        return hours > 0 ? phrase("%1 d %2 h", days, hours) : phrase("%1 d", days);
    if (hours > 0)
        return minutes > 0 ? phrase("%1 h %2 min", hours, minutes) : phrase("%1 h", hours);
    if (minutes > 0)
        return rest > 0 ? phrase("%1 min %2 s", minutes, rest) : phrase("%1 min", minutes);
    return phrase("%1 s", rest);
}

double unixTime()
{
    return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

} // namespace sortie
