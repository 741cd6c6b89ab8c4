#include "agent/run/jobdata.h"

#include "agent/files/retention.h"
#include "agent/storage/room.h"
#include "base/phrase.h"
#include "protocol/pathversion.h"

#include <linux/capability.h>
#include <sys/prctl.h>

namespace sortie::agent {

using namespace protocol;

namespace {

std::string layerOf(const InputRequest &input)
{
    return digestOf(input.source + '\n' + input.to + (input.extract ? "\nextract" : "")).hex().substr(0, 16);
}

/// The files as they are to lie at `to`. With `file`, that one entry is itself to be `to`.
Manifest placedAt(const std::string &to, bool isOneFile, Manifest files)
{
    Manifest placed;
    placed.reserve(files.size() + 4);
    const std::string top = isOneFile ? to : to + "/";
    for (std::size_t slash = top.find('/'); slash != std::string::npos; slash = top.find('/', slash + 1))
        placed.push_back({top.substr(0, slash), Entry::Kind::Folder, 0755});
    for (Entry &entry : files) {
        entry.path = isOneFile ? to : top + entry.path;
        placed.push_back(std::move(entry));
    }
    return placed;
}

Contents uploadedContents(const std::string &store, const InputRequest &input)
{
    return {digestOf(input.manifest.hex() + input.file),
            [&]() -> Result<Manifest> {
                SORTIE_LET(files, BlobStore(store).manifest(input.manifest));
                return placedAt(input.to, !input.file.empty(), std::move(files));
            },
            store};
}

Contents cachedContents(const CachedFiles &cached, const InputRequest &input)
{
    return {digestOf(cached.copy->files()),
            [&]() -> Result<Manifest> {
                SORTIE_LET(files, cached.copy->list());
                return placedAt(input.to, !cached.file.empty(), std::move(files));
            },
            {},
            [&](const Entry &entry) {
                return cached.copy->files() + "/" +
                       (cached.file.empty() ? entry.path.substr(input.to.size() + 1) : cached.file);
            }};
}

} // namespace

JobData::JobData(const Home &home, const JobRequest &request, Workspace &workspace, InputFetcher &fetcher,
                 Journal &journal, ProcessMonitor &processMonitor)
    : m_home(home), m_request(request), m_workspace(workspace), m_fetcher(fetcher), m_journal(journal),
      m_processMonitor(processMonitor)
{
    std::set<std::string> wanted;
    for (const InputRequest &input : request.inputs)
        wanted.insert(layerOf(input));
    if (std::ranges::any_of(request.steps, [](const StepRequest &step) { return !step.creates.empty(); }))
        wanted.insert(Layers::preparedName);
    workspace.layers().dropAllBut(wanted);
}

/// A copy may take half of the free space. The rest is for what the job writes.
bool JobData::hasRoomFor(std::uint64_t bytes)
{
    return Room(m_home, Workspace::dropIfIdle, m_request.id).make(2 * bytes) >= 2 * bytes;
}

Result<void> JobData::add(const std::string &layer, const Contents &contents, const std::string &shownName)
{
    const std::size_t sharedBefore = m_shared.size();
    SORTIE_TRY(m_workspace.layers().tree(layer).fill(
        contents,
        {[this] { return m_processMonitor.interruption().has_value(); },
         [this](std::uint64_t bytes) { return hasRoomFor(bytes); },
         [this] { return Room(m_home, Workspace::dropIfIdle, m_request.id).giveWay(); }, &m_shared}));
    if (m_shared.size() > sharedBefore)
        m_journal.note("The disk has no room for a copy of " + shownName +
                       ", so its files are read-only. The job can still add, move, replace and delete them.");
    return m_workspace.layers().lend(layer,
                                     [this](const std::string &path) { return m_hostLinks.open(path); });
}

Result<CachedFiles> JobData::unpack(const InputRequest &input)
{
    if (input.store.empty()) {
        const std::string path = onMachine(input.source);
        return m_fetcher.unpack(input, {path, std::string(fileNameOf(path)), versionOfPath(path)});
    }
    if (input.file.empty())
        return notOneArchive(input.source);
    SORTIE_LET(folder, m_home.store(input.store));
    const BlobStore store(folder);
    SORTIE_LET(manifest, store.manifest(input.manifest));
    const auto blob = manifest.empty() ? std::nullopt : store.index().find(manifest.front().digest);
    if (!blob)
        return Error{
            ErrorCode::NotFound,
            phrase("%1 is no longer on the machine. Launch the job again from its project.", input.file)};
    SORTIE_LET(path, store.unpack(manifest.front(), *blob));
    return m_fetcher.unpack(input, {path, input.file, manifest.front().digest});
}

Result<void> JobData::addInput(const InputRequest &input)
{
    const bool isRemote = isRemoteSource(input.source);
    if (!isRemote && input.store.empty()) {
        const std::string path = onMachine(input.source);
        if (!pathExists(path))
            return Error{
                ErrorCode::NotFound,
                phrase(
                    "The input %1 does not exist on the machine. Correct io.inputs, or put the data there.",
                    path)};
        if (!input.extract) {
            m_hostPaths.push_back(path);
            m_versions += input.to + '\n';
            return m_hostLinks.add(m_workspace.folder(), input.to, path);
        }
    }
    SORTIE_TRY(m_hostLinks.openWayTo(m_workspace.folder(), input.to));
    SORTIE_LET(cached, isRemote ? m_fetcher.download(input) : input.extract ? unpack(input) : CachedFiles());
    SORTIE_LET(store, cached.copy ? std::string() : m_home.store(input.store));
    const Contents contents = cached.copy ? cachedContents(cached, input) : uploadedContents(store, input);
    // A retry's checkpoint is no reason to prepare the data again.
    if (!liesWithin(m_request.attempt.checkpoint, input.to))
        m_versions += input.to + '\n' + (cached.copy ? cached.copy->version() : contents.version.hex());

    const bool isNewVersion = m_workspace.layers().tree(layerOf(input)).version() != contents.version;
    SORTIE_TRY(add(layerOf(input), contents, shownAddress(input.source)));
    if (isNewVersion && !input.store.empty())
        m_cleaning.push_back(std::async(std::launch::async, collectGarbage, m_home, input.store));
    return {};
}

Result<void> JobData::addInputs(bool afterPrepare)
{
    for (const InputRequest &input : m_request.inputs) {
        if (followsPrepare(input, m_request) == afterPrepare)
            SORTIE_TRY(addInput(input));
    }
    return {};
}

std::string JobData::versions() const
{
    std::string versions = m_versions;
    for (const std::string &path : m_hostPaths)
        versions += path + versionOfPath(path).hex();
    return versions;
}

void JobData::protectSharedFiles() const
{
    if (!m_shared.empty())
        ::prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE);
}

Outcome JobData::checkSharedFiles() const
{
    for (const SharedFile &file : m_shared) {
        if (struct stat status{}; ::stat(file.path.c_str(), &status) != 0 || !file.stamp.fits(status))
            return Ending{.reason = EndReason::DataChanged,
                          .message = phrase("A job wrote to read-only data that this one was using, so its "
                                            "results cannot be trusted. Write to new files, or free enough "
                                            "space on the machine for each job to have a copy of its data.")};
    }
    return std::nullopt;
}

} // namespace sortie::agent
