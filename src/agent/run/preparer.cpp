#include "agent/run/preparer.h"

#include "agent/files/prepared.h"
#include "agent/files/written.h"
#include "base/bytes.h"
#include "base/phrase.h"
#include "platform/filestatus.h"
#include "platform/lock.h"
#include "protocol/pathversion.h"
#include "protocol/preparedplace.h"

#include <filesystem>
#include <unistd.h>

namespace sortie::agent {

using namespace protocol;

static constexpr const char *workspaceVariable = "SORTIE_WORKSPACE";

Preparer::Preparer(Means means, const StepRequest &step)
    : m_means(std::move(means)), m_step(step), m_variables(m_means.request.variables)
{
    m_variables[workspaceVariable] = m_means.workspace.folder();
}

Result<Outcome> Preparer::provide()
{
    if (isBucketAddress(m_step.creates))
        return provideInBucket();
    if (!isSafeRelativePath(m_step.creates))
        return provideOnMachine(onMachine(m_step.creates));
    // The path may lead through a link, as into a host: input.
    std::error_code ignored;
    const std::string workspace = std::filesystem::canonical(m_means.workspace.folder(), ignored);
    const std::string place = std::filesystem::weakly_canonical(workspace + "/" + m_step.creates, ignored);
    return place.empty() || liesWithin(place, workspace) ? provideInWorkspace() : provideOnMachine(place);
}

std::string Preparer::recipe() const
{
    const JobRequest &request = m_means.request;
    std::string recipe = m_step.cacheKey + m_means.data.versions();
    appendText(recipe, request.image);
    appendText(recipe, request.environment.file);
    for (const StepRequest &step : request.steps) {
        for (const std::string &line : step.name == "setup" ? step.lines : std::vector<std::string>())
            appendText(recipe, line);
    }
    return recipe;
}

StepFolder Preparer::lookAtFolder() const
{
    const std::string &workspace = m_means.workspace.folder();
    std::vector<std::string> inputs = m_means.workspace.layers().placesOfInputs();
    for (const InputRequest &input : m_means.request.inputs) {
        if (linkStatus(workspace + "/" + input.to).isLink())
            inputs.push_back(input.to);
    }
    return {workspace, {inputs.begin(), inputs.end()}, false};
}

Outcome Preparer::runWatched(StepFolder &folder, Dependencies &used) const
{
    folder.freeze();
    ReadWatch watch(m_means.workspace.folder(),
                    [&](const std::string &path) { return folder.isWatched(path); });
    if (Outcome outcome = m_means.run())
        return outcome;
    const JobRequest &request = m_means.request;
    const StepRequest &first = request.steps.front();
    used = folder.dependencies({watch.finish(), m_step.lines,
                                first.name == "setup" ? first.lines : std::vector<std::string>(),
                                isSafeRelativePath(m_step.creates) ? "" : onMachine(m_step.creates)},
                               request.variables);
    if (const std::string &file = request.environment.file; !file.empty())
        used.files.insert({file, file.substr(0, file.size() - fileNameOf(file).size()) + "uv.lock"});
    return std::nullopt;
}

Result<void> Preparer::restore(CachedCopy copy)
{
    const CachedCopy &kept = m_copy.emplace(std::move(copy));
    const std::string &workspace = m_means.workspace.folder();
    SORTIE_LET(removed, readFile(kept.path("removed")));
    for (ByteReader reader(removed); !reader.atEnd();) {
        if (const std::string path(reader.text());
            isSafeRelativePath(path) && hasRealParents(workspace, path))
            removeTree(workspace + "/" + path);
    }
    // The same key may have been prepared twice, with other results.
    SORTIE_LET(making, readFile(kept.path("making")));
    const auto list = [&]() -> Result<Manifest> {
        SORTIE_LET(entries, kept.list());
        for (Entry &entry : entries)
            entry.digest = digestOf(making);
        return std::move(entries);
    };
    return m_means.data.add(
        Layers::preparedName,
        {digestOf(making), list, {}, [&](const Entry &entry) { return kept.files() + "/" + entry.path; }},
        m_step.creates);
}

Result<Outcome> Preparer::provideInWorkspace()
{
    const Home &home = m_means.home;
    const std::string &workspace = m_means.workspace.folder();
    const std::string recipe = this->recipe();
    // What each earlier success of these lines used, which may differ with its values.
    const std::string records = home.path(m_means.request.store + "/prepare/" + m_step.cacheKey);
    SORTIE_TRY(makeFolders(records));
    const Result<Fd> turn = m_means.waitFor([&] { return tryLock(records + ".lock"); });
    SORTIE_TRY(turn);
    const auto cacheOf = [&](const Digest &key) {
        return CachedCopy::folderOf(home, "prepared", m_means.request.store + key.hex());
    };
    const auto open = [&](const Digest &key, const std::string &making) -> Result<CachedCopy> {
        SORTIE_TRY(makeFolders(cacheOf(key)));
        const Result<Fd> unevicted = m_means.waitFor([&] { return tryLock(cacheOf(key) + "/lock"); });
        SORTIE_TRY(unevicted);
        return making.empty() ? CachedCopy::openWhole(cacheOf(key))
                              : CachedCopy::open(cacheOf(key), digestOf(making));
    };

    StepFolder folder = lookAtFolder();
    for (const std::string &name : listFolder(records)) {
        const Digest key = folder.keyOf(
            recipe, Dependencies::decode(readFile(records + "/" + name).valueOr({})), m_variables);
        if (Result<CachedCopy> copy = pathExists(cacheOf(key)) ? open(key, {}) : Error{}) {
            SORTIE_TRY(restore(std::move(*copy)));
            m_means.steps.skip(m_step.name);
            return Outcome();
        }
    }

    // An empty folder is what the upload makes of one whose contents git ignores.
    ::rmdir((workspace + "/" + m_step.creates).c_str());
    const Inventory before(workspace);
    Dependencies used;
    if (Outcome outcome = runWatched(folder, used))
        return outcome;
    // What a link leads to cannot be kept, and the step may fill it with something else next time.
    if (!liesInside(workspace, m_step.creates))
        return Outcome();

    const Inventory::Changes changes = before.changes();
    const std::string made = home.path("jobs/" + m_means.request.id + "/prepared");
    SORTIE_TRY(makeFolders(made));
    SORTIE_LET(isBound, moveMade(workspace, changes.made, made));
    if (isBound)
        used.variables.insert(workspaceVariable);
    SORTIE_LET(copy, open(folder.keyOf(recipe, used, m_variables), m_means.request.id));
    if (::rename(made.c_str(), copy.files().c_str()) != 0)
        return systemError(phrase("create %1", copy.files()));
    std::string removed;
    for (const std::string &path : changes.removed)
        appendText(removed, path);
    SORTIE_TRY(replaceFile(copy.path("removed"), removed, 0666, Durability::Cached));
    SORTIE_TRY(replaceFile(copy.path("making"), m_means.request.id, 0666, Durability::Cached));
    SORTIE_TRY(copy.seal({}));
    logIfFailed(replaceFile(records + "/" + digestOf(used.encoded()).hex(), used.encoded()));
    // This job gets the data as each later one will.
    SORTIE_TRY(restore(std::move(copy)));
    return Outcome();
}

/// Jobs that use the place share its lock, and one that must prepare it anew waits until it is alone.
Result<Outcome> Preparer::provideOnMachine(const std::string &place)
{
    const std::string record = m_means.home.path("prepared/" + digestOf(place).hex());
    SORTIE_TRY(makeFolders(parentOf(record)));
    StepFolder folder = lookAtFolder();
    // The place itself counts, so that no job gets what another has written there.
    const auto keyOf = [&](const Dependencies &used) {
        return folder.keyOf(recipe() + versionOfPath(place).hex(), used, m_variables);
    };
    std::string seen = "unread";
    bool isMade = false;
    SORTIE_LET(lock, m_means.waitFor([&]() -> Result<Fd> {
        SORTIE_LET(shared, tryLock(record + ".lock", LockMode::Shared));
        if (const std::string bytes = readFile(record).valueOr({}); bytes != std::exchange(seen, bytes)) {
            const PreparedRecord last = PreparedRecord::decode(bytes);
            isMade = pathExists(place) && last.key == keyOf(last.used);
        }
        if (isMade)
            return std::move(shared);
        shared.close();
        return tryLock(record + ".lock");
    }));
    m_useOfPlace = std::move(lock);
    if (isMade) {
        m_means.steps.skip(m_step.name);
        return Outcome();
    }

    SORTIE_LET(aside, beginPreparing(place, record));
    if (!aside.empty())
        m_means.journal.note("The data that was prepared before is now in " + aside + ".");
    Dependencies used;
    Outcome outcome = runWatched(folder, used);
    PreparedRecord now = endPreparing(record);
    if (outcome)
        return outcome;
    // The step may have written into a host: input, so the recipe is read after it.
    now.key = keyOf(used);
    now.used = std::move(used);
    logIfFailed(replaceFile(record, now.encoded()));
    shareLock(m_useOfPlace);
    return Outcome();
}

/// The record lies in the bucket, since the next job may be on another machine.
Result<Outcome> Preparer::provideInBucket()
{
    const std::string lockFile = m_means.home.path("prepared/" + digestOf(m_step.creates).hex() + ".lock");
    SORTIE_TRY(makeFolders(parentOf(lockFile)));
    const Result<Fd> turn = m_means.waitFor([&] { return tryLock(lockFile); });
    SORTIE_TRY(turn);
    SORTIE_LET(record, m_means.fetcher.readRecordOf(m_step.creates));
    SORTIE_LET(exists, m_means.fetcher.exists(m_step.creates));
    StepFolder folder = lookAtFolder();
    PreparedRecord last = PreparedRecord::decode(record);
    if (exists && last.key == folder.keyOf(recipe(), last.used, m_variables)) {
        m_means.steps.skip(m_step.name);
    } else {
        if (!record.empty())
            SORTIE_TRY(m_means.fetcher.writeRecordOf(m_step.creates, PreparedRecord().encoded()));
        if (Outcome outcome = runWatched(folder, last.used))
            return outcome;
        SORTIE_LET(isThere, m_means.fetcher.exists(m_step.creates));
        if (!isThere)
            return Error{
                ErrorCode::Failed,
                phrase("The prepare step ended without creating %1. Correct its script, or prepare.creates.",
                       m_step.creates)};
        last.key = folder.keyOf(recipe(), last.used, m_variables);
        if (const Result<void> written = m_means.fetcher.writeRecordOf(m_step.creates, last.encoded());
            !written)
            m_means.journal.note("The next job will prepare the data again. " + written.error().message);
    }
    SORTIE_TRY(m_means.data.addInputs(true));
    return Outcome();
}

} // namespace sortie::agent
