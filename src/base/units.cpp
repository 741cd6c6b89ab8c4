#include "base/units.h"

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

std::string formatDuration(double seconds)
{
    const long whole = seconds > 0 ? std::lround(seconds) : 0;
    const auto twoUnits = [](long large, const char *largeName, long small, const char *smallName) {
        return std::to_string(large) + largeName +
               (small != 0 ? " " + std::to_string(small) + smallName : "");
    };
    if (whole < 60)
        return std::to_string(whole) + " s";
    if (whole < 3600)
        return twoUnits(whole / 60, " min", whole % 60, " s");
    if (whole < 86400)
        return twoUnits(whole / 3600, " h", whole % 3600 / 60, " min");
    return twoUnits(whole / 86400, " d", whole % 86400 / 3600, " h");
}

double unixTime()
{
    return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

} // namespace sortie
