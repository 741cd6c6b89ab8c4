#include "agent/storage/dataitems.h"

#include "agent/data/cache.h"
#include "agent/files/layers.h"
#include "agent/files/retention.h"
#include "platform/filestatus.h"
#include "platform/lock.h"
#include "platform/posix/fileuse.h"
#include "platform/posix/walk.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace sortie::agent {

using namespace protocol;

namespace {

double timeOf(const std::string &path)
{
    return fileStatus(path).modified.inSeconds();
}

void measureStore(const Census &census, const std::string &store, Holding &part, Tally &tally)
{
    const std::string folder = census.home().path(store);
    std::set<Digest> manifests;
    for (const KnownJob &job : census.jobs())
        addManifestsOf(job.request, !job.isActive(), store, manifests);
    std::unordered_set<std::string> unneeded;
    if (census.isComplete()) {
        for (std::string &path : unneededIn(folder, std::move(manifests)))
            unneeded.insert(std::move(path));
    }
    for (const char *name : {"/packs", "/blobs", "/shared", "/prepare"}) {
        forEachFileUse(folder + name, [&](const std::string &path, const FileUse &file) {
            // The folder itself stays, and would make an empty store look like data.
            tally.add(path == folder + name ? tally.part(HoldingKind::Tools) : part, file,
                      unneeded.contains(path));
        });
    }
}

/// A source's folder goes by the end of its address, and by a digest that only its job can work out.
bool mayOpen(const Home &home, const KnownJob &job, const std::string &sourceFolder)
{
    const auto isNamedFor = [&](const std::string &source) {
        const std::string named = CachedCopy::folderOf(home, source, {});
        return named.size() == sourceFolder.size() &&
               sourceFolder.starts_with(named.substr(0, named.rfind('-')));
    };
    return std::ranges::any_of(job.request.inputs,
                               [&](const InputRequest &input) { return isNamedFor(input.source); }) ||
           std::ranges::any_of(job.request.steps, [&](const StepRequest &step) {
               return !step.creates.empty() && isNamedFor("prepared");
           });
}

bool isAwaited(const Census &census, const std::string &copy)
{
    // A job on another machine may hold a lock that does not show here.
    return census.anyOtherActive([&](const KnownJob &job) {
        return (job.isStaging() || !job.request.scheduler.empty()) &&
               mayOpen(census.home(), job, parentOf(copy));
    });
}

/// What the ledgers vouch for is a copy. All else is the last job's own, and moves to its folder.
void measureWorkspace(const std::string &folder, const std::string &project, bool isIdle, Tally &tally)
{
    std::unordered_map<std::uint64_t, Stamp> given;
    const auto note = [&](const Tree &tree) {
        for (const Stamp &stamp : tree.stamps())
            given.emplace(stamp.identity, stamp);
    };
    note(projectTreeOf(folder));
    Holding &copies = tally.part(HoldingKind::Workspaces, project);
    Holding &written = tally.part(HoldingKind::Jobs, project);
    tally.addTree(copies, folder + ".ledger", isIdle);
    std::vector<std::string> roots{folder};
    for (Layers layers(folder); const std::string &name : layers.names()) {
        note(layers.tree(name));
        roots.push_back(layers.tree(name).folder());
        tally.addTree(copies, parentOf(roots.back()) + "/ledger", isIdle);
    }
    for (const std::string &root : roots) {
        walkTree(root, [&](const std::string &, const struct stat &status) {
            const auto stamp = given.find(Stamp::of(status).identity);
            const bool isCopy =
                S_ISDIR(status.st_mode) || (stamp != given.end() && stamp->second.fits(status));
            tally.add(isCopy ? copies : written, useOf(status), isCopy && isIdle);
            return true;
        });
    }
}

/// By its job rather than its lock, which would turn away a job that is just then claiming it.
bool isIdle(const Census &census, const std::string &workspace)
{
    const KnownJob *owner = census.find(readFile(workspace + ".owner").valueOr({}));
    return !(owner && owner->isActive()) &&
           (!pathExists(workspace + ".visitors") || tryLock(workspace + ".visitors"));
}

} // namespace

void addStores(const Census &census, Items &items)
{
    for (const auto &[folder, kind] :
         {std::pair("projects", HoldingKind::Code), std::pair("inputs", HoldingKind::Inputs)}) {
        for (const std::string &store : storesIn(census.home(), folder)) {
            const auto measure = [&census, store, held = kind](Tally &tally) {
                measureStore(census, store, tally.part(held, census.projectOf(store)), tally);
            };
            // Each launch adds a pin and takes it away.
            items.push_back({measure, [&census, store] { dropUnneeded(census.home(), store); },
                             timeOf(census.home().path(store + "/pins"))});
        }
    }
}

void addDownloads(const Census &census, Items &items)
{
    for (const std::string &source : listFolder(census.home().path("downloads"))) {
        const std::string sourceFolder = census.home().path("downloads/" + source);
        if (!isHex(source.substr(source.rfind('-') + 1), 12) || !pathExists(sourceFolder + "/lock"))
            continue;
        for (const std::string &copy : CachedCopy::copiesIn(sourceFolder)) {
            const KnownJob *maker = census.find(readFile(copy + "/making").valueOr({}));
            std::function<void()> drop;
            if (!isAwaited(census, copy) && CachedCopy::isIdle(copy))
                drop = [&census, copy] {
                    if (!isAwaited(census.again(), copy))
                        CachedCopy::dropIfIdle(copy);
                };
            items.push_back(itemAt({copy}, HoldingKind::Downloads, maker ? maker->request.name : "", drop));
            items.back().lastUse = timeOf(copy + "/lock");
        }
    }
}

std::vector<std::string> workspacesOf(const Home &home, const std::string &store)
{
    std::vector<std::string> folders;
    for (const std::string &name : listFolder(home.path(store + "/work"))) {
        if (!name.ends_with(".lock"))
            continue;
        const std::string folder = home.path(store + "/work/" + name.substr(0, name.rfind('.')));
        if ((pathExists(folder) || !listFolder(folder + ".layers").empty()) &&
            !pathExists(folder + ".retired"))
            folders.push_back(folder);
    }
    std::ranges::stable_sort(folders, {}, &std::string::size); // So that 2 comes before 10.
    return folders;
}

void addWorkspaces(const Census &census, DropWorkspace dropWorkspace, Items &items)
{
    const Home &home = census.home();
    for (const std::string &store : storesIn(home, "projects")) {
        const std::string project = census.projectOf(store);
        for (const std::string &folder : workspacesOf(home, store)) {
            const bool isFree = isIdle(census, folder);
            Item item{[=](Tally &tally) { measureWorkspace(folder, project, isFree, tally); },
                      {},
                      timeOf(folder + ".owner"),
                      true};
            if (isFree)
                item.drop = [&home, dropWorkspace, folder] { dropWorkspace(home, folder); };
            items.push_back(std::move(item));
        }
        for (const std::string &name : listFolder(home.path(store + "/work"))) {
            const std::string folder = home.path(store + "/work/" + name.substr(0, name.find('.')));
            if (name.ends_with(".unclaimed"))
                items.push_back(itemAt({folder + ".unclaimed"}, HoldingKind::Jobs, project));
            else if (name.ends_with(".retired"))
                items.push_back(itemAt({folder, folder + ".layers"}, HoldingKind::Jobs, project));
        }
    }
}

} // namespace sortie::agent
