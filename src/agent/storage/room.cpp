#include "agent/storage/room.h"

#include "agent/machine/facts.h"
#include "agent/storage/survey.h"
#include "base/log.h"
#include "base/textutil.h"
#include "base/units.h"

#include <algorithm>

namespace sortie::agent {

using namespace protocol;

std::uint64_t Room::release(std::uint64_t bytes, bool wholly) const
{
    const Census census(m_home, m_asker);
    const Items items = inOrderOfEviction(cachesOf(census, m_dropWorkspace));
    // It goes by what it measures, since some file systems take a while to show what was freed.
    std::uint64_t freed = 0;
    for (auto next = items.begin(); next != items.end() && freed < bytes;) {
        Tally before;
        std::vector<const Item *> chosen;
        for (; next != items.end() && before.freeableBytes() < bytes - freed; ++next) {
            const std::uint64_t names = before.freeableNames();
            next->measure(before);
            if (before.freeableNames() > names)
                chosen.push_back(&*next);
        }
        if (wholly && before.freeableBytes() < bytes - freed)
            return freed + before.freeableBytes();
        for (const Item *item : chosen)
            item->drop();
        Tally after;
        for (const Item *item : chosen)
            item->measure(after);
        freed += before.freeableBytes() - std::min(before.freeableBytes(), after.freeableBytes());
    }
    if (freed > 0)
        writeLog(LogLevel::Info, "The disk was short, so " + formatBytes(freed) + " of caches gave way.");
    return freed;
}

std::uint64_t Room::make(std::uint64_t bytes) const
{
    const std::uint64_t free = freeDiskBytes(m_home.root);
    if (bytes == all)
        return free + std::min(all - free, release(all, false));
    return bytes <= free ? free : free + release(bytes - free, true);
}

std::uint64_t Room::approach(std::uint64_t freeBytes) const
{
    const std::uint64_t free = freeDiskBytes(m_home.root);
    return free < freeBytes ? release(freeBytes - free, false) : 0;
}

void Room::keepReserve() const
{
    // With no asker, what the job has yet to open stays too.
    std::ignore = Room(m_home, m_dropWorkspace).approach(std::min(2 * gibibyte, diskBytes(m_home) / 10));
}

bool Room::giveWayAfter(const Ending &ending) const
{
    if (ending.reason != EndReason::DiskFull)
        return false;
    // With more free than any environment or image takes, it was another disk that filled.
    constexpr std::uint64_t ample = 32 * gibibyte;
    const bool isQuota = contains(ending.detail + ending.message.english(), "quota");
    return (isQuota ? release(ample, false) : approach(ample)) > 0;
}

} // namespace sortie::agent
