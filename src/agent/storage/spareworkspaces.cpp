#include "agent/storage/spareworkspaces.h"

#include "agent/files/pins.h"
#include "agent/storage/dataitems.h"
#include "base/units.h"

#include <algorithm>
#include <optional>

namespace sortie::agent {

void dropSpareWorkspaces(const Home &home, DropWorkspace dropWorkspace)
{
    constexpr std::size_t kept = 4;
    constexpr double idleSeconds = 3600;
    std::optional<Census> census;
    for (const std::string &store : storesIn(home, "projects")) {
        const std::vector<std::string> folders = workspacesOf(home, store);
        if (folders.size() <= kept)
            continue;
        if (!census)
            census.emplace(home, "");
        const bool isBusy =
            census->anyActive([&](const KnownJob &job) { return job.request.store == store; });
        for (std::size_t index = kept; index < folders.size(); ++index) {
            const KnownJob *last = census->find(readFile(folders[index] + ".owner").valueOr({}));
            // All of a sweep's trials may end together, a moment before the next ones start.
            if (!last || (!last->isActive() && ((!isBusy && last->request.sweep.empty()) ||
                                                last->status.endedAt + idleSeconds < unixTime())))
                dropWorkspace(home, folders[index]);
        }
    }
}

void dropWorkspacesIfUnused(const Home &home, const std::string &store, DropWorkspace dropWorkspace)
{
    if (!home.store(store) || !pinnedIn(home.path(store)).empty())
        return;
    const Census census(home, {});
    if (std::ranges::any_of(census.jobs(), [&](const KnownJob &job) { return job.request.store == store; }))
        return;
    for (const std::string &folder : workspacesOf(home, store))
        dropWorkspace(home, folder);
}

} // namespace sortie::agent
