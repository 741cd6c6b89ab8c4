#include "agent/advice/sample.h"

#include <algorithm>

namespace sortie::agent {

double ownMemoryMib(const protocol::Gpu &card, const std::vector<GpuProcess> &listed,
                    const std::set<pid_t> &own, bool seesHost)
{
    const auto isOwn = [&](const GpuProcess &process) { return own.contains(process.pid); };
    if (!seesHost && std::ranges::none_of(listed, isOwn))
        return -1;
    // A desktop keeps its card a little busy and is not listed. More than that means that the list is
    // missing.
    constexpr double desktopPercent = 10;
    if (listed.empty())
        return card.usePercent >= 0 && card.usePercent < desktopPercent ? 0 : -1;
    double sum = 0;
    for (const GpuProcess &process : listed) {
        if (process.uuid != card.uuid || !isOwn(process))
            continue;
        if (process.memoryMib < 0)
            return -1;
        sum += process.memoryMib;
    }
    return sum;
}

} // namespace sortie::agent
