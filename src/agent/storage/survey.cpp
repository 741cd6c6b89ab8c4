#include "agent/storage/survey.h"

#include "agent/machine/facts.h"
#include "agent/storage/dataitems.h"
#include "agent/storage/fetchedoutputs.h"
#include "agent/storage/softwareitems.h"

#include <algorithm>
#include <sys/statvfs.h>

namespace sortie::agent {

using namespace protocol;

static Holdings holdingsOf(const Census &census, const Items &caches)
{
    const Home &home = census.home();
    Holdings holdings{.folder = home.root, .diskBytes = diskBytes(home)};
    Tally tally;
    for (const KnownJob &job : census.jobs()) {
        tally.addTree(tally.part(HoldingKind::Jobs, job.request.name), parentOf(job.folder.path()), false);
        if (const std::uint64_t bytes = job.isActive() ? 0 : bytesOfOutputs(job.folder); bytes > 0)
            holdings.outputBytes[job.folder.id()] = bytes;
    }
    for (const Item &item : caches)
        item.measure(tally);
    holdings.parts = tally.parts();
    holdings.freeDiskBytes = holdings.diskBytes > 0 ? freeDiskBytes(home.root) : 0;
    return holdings;
}

Items cachesOf(const Census &census, DropWorkspace dropWorkspace)
{
    // A file with several names is counted with the first of these that has it.
    Items items;
    addStores(census, items);
    addDownloads(census, items);
    addWorkspaces(census, dropWorkspace, items);
    addEnvironments(census, items);
    addImages(census, items);
    addAgents(census, items);
    return items;
}

Items inOrderOfEviction(Items items)
{
    std::erase_if(items, [](const Item &item) { return !item.drop; });
    std::ranges::stable_sort(items, {},
                             [](const Item &item) { return std::pair(!item.isSpare, item.lastUse); });
    return items;
}

Holdings measureStorage(const Home &home, DropWorkspace dropWorkspace)
{
    const Census census(home, {});
    return holdingsOf(census, cachesOf(census, dropWorkspace));
}

Cleaning cleanStorage(const Home &home, DropWorkspace dropWorkspace)
{
    const Census census(home, {});
    const Items caches = cachesOf(census, dropWorkspace);
    const Holdings before = holdingsOf(census, caches);
    for (const Item &item : inOrderOfEviction(caches))
        item.drop();
    // By the same census, or a job that has started meanwhile would make its caches look freed.
    return {freedBetween(before.parts, holdingsOf(census, caches).parts),
            measureStorage(home, dropWorkspace)};
}

std::uint64_t diskBytes(const Home &home)
{
    struct statvfs disk{};
    return ::statvfs(home.root.c_str(), &disk) == 0 ? disk.f_blocks * disk.f_frsize : 0;
}

} // namespace sortie::agent
