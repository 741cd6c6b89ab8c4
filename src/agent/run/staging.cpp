#include "agent/run/staging.h"

#include "agent/files/prepared.h"
#include "agent/machine/nvidiasmi.h"
#include "agent/nodes/rank.h"
#include "agent/run/clone.h"
#include "base/lock.h"
#include "base/phrase.h"
#include "base/textutil.h"

#include <algorithm>
#include <unistd.h>

namespace sortie::agent {

using namespace protocol;

/// A path that is not absolute starts in the user's home folder.
static std::string onMachine(const std::string &path)
{
    return path.starts_with('/')
               ? path
               : valueOf(currentVariables(), "HOME") + "/" + path.substr(path.starts_with("~/") ? 2 : 0);
}

Staging::Staging(const Home &home, const JobFolder &job, const JobRequest &request,
                 const Credentials &credentials, Journal &journal, Supervisor &supervisor, StepRunner &steps)
    : m_home(home), m_job(job), m_request(request), m_credentials(credentials), m_journal(journal),
      m_supervisor(supervisor), m_steps(steps)
{
}

Outcome Staging::stage(Telemetry &telemetry, Rank &rank)
{
    Outcome outcome = outcomeOf(fillWorkspace());
    outcome = outcome ? outcome : cloneRepository();
    outcome = outcome ? outcome : pullImage();
    outcome = outcome ? outcome : outcomeOf(addInputs());
    outcome = outcome ? outcome : provideEnvironment();
    outcome = outcome ? outcome : rank.awaitTurnForGpus();
    outcome = outcome ? outcome : reserveGpus(telemetry);
    if (!outcome)
        rank.describeTo(*m_shell);
    return outcome;
}

Outcome Staging::outcomeOf(const Result<void> &result)
{
    if (result || m_supervisor.interruption())
        return m_supervisor.interruption();
    return endingFor(result.error());
}

void Staging::showWaiting(const std::string &reason, const std::string &message)
{
    JobStatus &status = m_journal.status();
    if (status.message == message)
        return;
    status.state = reason.empty() ? JobState::Running : JobState::Queued;
    status.reason = reason;
    status.message = message;
    m_journal.publish();
}

Result<Fd> Staging::waitForLock(const std::string &path, const std::string &what)
{
    SORTIE_TRY(makeFolders(parentOf(path)));
    Result<Fd> lock = Error{};
    m_supervisor.waitUntil([&] {
        lock = tryLock(path);
        const bool busy = !lock && lock.error().code == ErrorCode::Busy;
        showWaiting(busy ? "waiting_for_job" : "",
                    busy ? phrase("Waiting for another job, which is making the same %L1.", what) : "");
        return !busy;
    });
    return lock;
}

Result<void> Staging::fillWorkspace()
{
    SORTIE_LET(workspace, Workspace::claim(m_home, m_request));
    m_workspace = std::move(workspace);
    m_journal.status().folder = m_workspace.folder;
    m_journal.publish();
    m_shell.emplace(m_home, m_job, m_request, m_workspace.folder);
    return m_workspace.fill(m_home, m_request, [this] { return m_supervisor.interruption().has_value(); });
}

Outcome Staging::cloneRepository()
{
    if (m_request.gitUrl.empty())
        return std::nullopt;
    return m_steps.run("clone", cloneCommand(*m_shell, m_request, m_credentials));
}

Outcome Staging::pullImage()
{
    if (m_request.image.empty())
        return std::nullopt;
    return m_container.emplace(m_home, m_job, m_request, m_journal, m_supervisor, m_steps)
        .provideImage(valueOf(m_credentials, registryAuthKey));
}

Outcome Staging::startContainer()
{
    if (!m_container)
        return std::nullopt;
    std::vector<std::string> paths;
    for (const InputRequest &input : m_request.inputs) {
        if (input.store.empty() && !isRemoteSource(input.source))
            paths.push_back(onMachine(input.source));
    }
    return m_container->start(*m_shell, std::move(paths));
}

Result<std::string> Staging::locate(const InputRequest &input)
{
    if (isRemoteSource(input.source))
        return m_fetcher.download(input);
    if (input.store.empty()) {
        const std::string path = onMachine(input.source);
        if (!pathExists(path))
            return Error{
                ErrorCode::NotFound,
                phrase(
                    "The input %1 does not exist on the machine. Correct io.inputs, or put the data there.",
                    path)};
        return path;
    }
    SORTIE_LET(store, m_home.store(input.store));
    const Result<Fd> unpacking = waitForLock(store + "/lock", phrase("data set"));
    SORTIE_TRY(unpacking);
    SORTIE_LET(unpacked, unpackInput(store, input.manifest,
                                     [this] { return m_supervisor.interruption().has_value(); }));
    m_inputLocks.push_back(std::move(unpacked.lock));
    return input.file.empty() ? unpacked.folder : unpacked.folder + "/" + input.file;
}

Result<void> Staging::addInputs(bool afterPrepare)
{
    for (const InputRequest &input : m_request.inputs) {
        if (followsPrepare(input, m_request) != afterPrepare)
            continue;
        SORTIE_LET(found, locate(input));
        SORTIE_LET(source,
                   input.extract && !isRemoteSource(input.source) ? m_fetcher.unpack(input, found) : found);
        SORTIE_TRY(m_inputLinks.add(m_workspace.folder, input.to, source));
    }
    return {};
}

std::string Staging::preparedFolder(const StepRequest &step) const
{
    std::string recipe = step.cacheKey + m_fetcher.versions();
    for (const InputRequest &input : m_request.inputs)
        recipe += input.store.empty() ? input.source : input.manifest.hex();
    return m_home.path(m_request.store + "/prepared/" + digestOf(recipe).hex().substr(0, 12));
}

Outcome Staging::prepareBucket(const StepRequest &step)
{
    const Result<Fd> lock =
        waitForLock(m_home.path("downloads/" + digestOf(step.creates).hex() + ".lock"), "data");
    const Result<bool> exists = lock ? m_fetcher.exists(step.creates) : lock.error();
    if (!exists)
        return outcomeOf(exists.error());
    if (*exists)
        m_steps.skip(step.name);
    else if (Outcome outcome = m_steps.run(step.name, m_shell->command(step.name, step.lines)))
        return outcome;
    return outcomeOf(addInputs(true));
}

Outcome Staging::prepare(const StepRequest &step)
{
    if (isBucketAddress(step.creates))
        return prepareBucket(step);
    const bool isInWorkspace = isSafeRelativePath(step.creates);
    const std::string path =
        isInWorkspace ? m_workspace.folder + "/" + step.creates : onMachine(step.creates);
    const std::string shared = preparedFolder(step);
    const Result<Fd> lock = waitForLock(shared + ".lock", "data");
    if (!lock)
        return outcomeOf(lock.error());
    if (isInWorkspace)
        ::rmdir(path.c_str()); // An empty folder is what the upload makes of one whose contents git ignores.
    if (!pathExists(path) && pathExists(shared)) {
        if (Outcome outcome = outcomeOf(restorePrepared(shared, m_workspace.folder)))
            return outcome;
    }
    if (pathExists(path)) {
        m_steps.skip(step.name);
        return std::nullopt;
    }
    const std::set<std::string> before = listPaths(m_workspace.folder);
    Outcome outcome = m_steps.run(step.name, m_shell->command(step.name, step.lines));
    if (!outcome && isInWorkspace && pathExists(path))
        bestEffort(keepPrepared(m_workspace.folder, before, shared)); // Else the next job prepares its own.
    return outcome;
}

Outcome Staging::reserveGpus(Telemetry &telemetry)
{
    const Variables variables = currentVariables();
    const std::optional<std::string> visible = m_shell->variable("CUDA_VISIBLE_DEVICES");
    const auto usableGpus = [&] {
        std::vector<Gpu> gpus = queryGpus(variables).valueOr({});
        std::erase_if(gpus, [&](const Gpu &gpu) { return visible && !isVisible(gpu, *visible); });
        return gpus;
    };
    std::vector<Gpu> given = usableGpus();
    if (given.empty())
        return std::nullopt;

    // A job that names its own GPUs, or was given them by a scheduler, takes them as they are. A service has
    // chosen its own.
    if (!m_request.variables.contains("CUDA_VISIBLE_DEVICES") && m_request.scheduler.empty() &&
        m_request.service.port == 0) {
        const std::size_t count = std::clamp<std::size_t>(m_request.gpuCount, 1, given.size());
        m_gpus.emplace(m_home, m_job.id());
        given = m_gpus->tryReserve(given, count);
        while (given.empty()) {
            showWaiting(
                "waiting_for_gpu",
                (count == 1 ? phrase("Waiting for 1 free GPU.")
                            : phrase("Waiting for %1 free GPUs.", count)) +
                    " " + phrase("To share one that is in use, set CUDA_VISIBLE_DEVICES in the spec's env."));
            if (!m_supervisor.waitUntil([until = unixTime() + 2] { return unixTime() > until; }))
                return m_supervisor.interruption();
            given = m_gpus->tryReserve(usableGpus(), count);
        }
        showWaiting({}, {});
        m_shell->set("CUDA_VISIBLE_DEVICES", visibleDevices(given));
        m_shell->set("CUDA_DEVICE_ORDER", "PCI_BUS_ID"); // The order in which nvidia-smi counts.
    }
    const DriverVersions versions = queryDriver(variables);
    JobStatus &status = m_journal.status();
    status.driverVersion = versions.driver;
    status.cudaVersion = versions.cuda;
    for (const Gpu &gpu : given)
        status.gpus.push_back(gpu.name);
    telemetry.watchGpus(given, variables);
    return std::nullopt;
}

} // namespace sortie::agent
