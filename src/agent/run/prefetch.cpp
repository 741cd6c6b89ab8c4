#include "agent/run/prefetch.h"

#include "agent/container/container.h"
#include "agent/files/blobstore.h"
#include "agent/files/layers.h"
#include "agent/python/recipe.h"
#include "agent/run/clone.h"
#include "agent/run/workspace.h"
#include "agent/storage/room.h"
#include "base/phrase.h"
#include "base/textutil.h"
#include "platform/lock.h"
#include "protocol/environment.h"

#include <algorithm>

namespace sortie::agent {

using namespace protocol;

namespace {

constexpr const char *environmentStep = "environment";
constexpr const char *onLoginNodeVariable = "SORTIE_ON_LOGIN_NODE";
/// A login node with no internet must not hold up a job whose nodes have it.
constexpr double patienceSeconds = 15;

std::string driversFolder(const Home &home)
{
    return home.path("environments/drivers/");
}

std::optional<DriverVersions> readDriver(const std::string &path)
{
    const Result<std::string> text = readFile(path);
    if (!text)
        return std::nullopt;
    const std::size_t space = text->find(' ');
    return DriverVersions{text->substr(0, space), text->substr(space + 1)};
}

Outcome outcomeOf(const Result<void> &result)
{
    return result ? Outcome() : endingFor(result.error());
}

Outcome waitForLock(Bench &bench, const std::string &path, Fd &lock)
{
    Result<Fd> attempt = Error{};
    logIfFailed(makeFolders(parentOf(path)));
    if (!bench.processMonitor.waitUntil([&] {
            attempt = tryLock(path);
            return attempt || attempt.error().code != ErrorCode::Busy;
        }))
        return bench.processMonitor.interruption();
    if (!attempt)
        return endingFor(attempt.error());
    lock = std::move(*attempt);
    return std::nullopt;
}

/// The message of a failed step says only to read its output.
Message causeOf(const Ending &ending)
{
    const std::string line(trimmed(lastLines(ending.detail, 1)));
    return ending.exitCode > 0 && !line.empty() ? phrase("Its last line was \"%1\".", line) : ending.message;
}

} // namespace

std::optional<DriverVersions> NodeClass::likelyDriver(const Home &home) const
{
    if (std::optional<DriverVersions> last = readDriver(driversFolder(home) + digestOf(name).hex()))
        return last;
    if (!name.starts_with("gpu"))
        return DriverVersions();
    // A site tends to have one driver throughout.
    for (const std::string &other : listFolder(driversFolder(home))) {
        if (auto driver = readDriver(driversFolder(home) + other); driver && !driver->cuda.empty())
            return driver;
    }
    return std::nullopt;
}

void NodeClass::rememberDriver(const Home &home, const DriverVersions &driver) const
{
    logIfFailed(makeFolders(driversFolder(home)));
    logIfFailed(replaceFile(driversFolder(home) + digestOf(name).hex(), driver.driver + " " + driver.cuda,
                            0600, Durability::Cached));
}

std::optional<Runtime> runtimeWithFiles(const Home &home, const JobRequest &request)
{
    const Variables variables = currentVariables();
    const std::string wanted =
        valueOf(request.variables, runtimeVariable, valueOf(variables, runtimeVariable));
    for (const char *name : {"apptainer", "singularity"}) {
        if (request.image.empty() || (!wanted.empty() && wanted != name))
            continue;
        if (const Result<Runtime> runtime = Runtime::find(home, variables, request.image, name, false))
            return *runtime;
    }
    return std::nullopt;
}

JobRequest withRuntime(JobRequest request, const Runtime &runtime)
{
    request.variables[runtimeVariable] = runtime.name();
    return request;
}

bool addsToImage(const JobRequest &request, const EnvironmentRequest &environment)
{
    return environment.kind == "pip" && request.variables.contains(imageVariable);
}

std::string wheelsFor(const Home &home, const JobRequest &request, const std::string &key)
{
    return home.path("environments/wheels/" + digestOf(key + request.image).hex().substr(0, 16));
}

Outcome buildOnLoginNode(Bench &bench, const Home &home, const BaseEnvironment &base, const std::string &kind,
                         const DriverVersions &driver, const JobFolder &scripts,
                         const std::function<Result<ProcessSpec>()> &builder)
{
    std::vector<Fd> locks;
    for (const std::string &path : base.locksForBuilding(home, kind)) {
        if (Outcome outcome = waitForLock(bench, path, locks.emplace_back()))
            return outcome;
    }
    if (base.isReady() || base.isFetched())
        return std::nullopt;
    Result<ProcessSpec> command = builder();
    if (command) {
        command->variables[onLoginNodeVariable] = "1";
        // An empty version hides the login node's own driver.
        command->variables.emplace("CONDA_OVERRIDE_CUDA", driver.cuda);
        if (!driver.driver.empty())
            command->variables.emplace("UV_CUDA_DRIVER_VERSION", driver.driver);
    }
    removeTree(base.folder());
    Outcome outcome = outcomeOf(makeFolders(base.folder()));
    outcome = outcome ? outcome : bench.steps.run(environmentStep, command);
    const bool needsCompiler = pathExists(scripts.path("scripts/needs-compiler"));
    if (outcome || needsCompiler)
        removeTree(base.folder());
    return outcome ? outcome : outcomeOf(needsCompiler ? base.markFetched() : base.markReady());
}

Prefetch::Prefetch(const Home &home, const StartJob &start, std::string key, NodeClass nodes)
    : m_home(home), m_start(start), m_request(start.job), m_login(home, start.job), m_key(std::move(key)),
      m_nodes(std::move(nodes)), m_workspace(m_login.path("scratch/work"))
{
}

std::vector<InputRequest> Prefetch::remoteInputs() const
{
    std::vector<InputRequest> inputs = m_request.inputs;
    std::erase_if(inputs, [this](const InputRequest &input) {
        return !isRemoteSource(input.source) || followsPrepare(input, m_request);
    });
    return inputs;
}

bool Prefetch::lacksEnvironment(const std::string &key) const
{
    const EnvironmentRequest &environment = m_request.environment;
    // A service chooses its environment on its node.
    if (environment.kind.empty() || m_request.service.port != 0)
        return false;
    if (addsToImage(m_request, environment))
        return !pathExists(wheelsFor(m_home, m_request, key)) && runtimeWithFiles(m_home, m_request);
    const auto isThere = [&](const std::string &cuda) {
        const BaseEnvironment base(m_home, keyForCuda(key, cuda));
        return !key.empty() && (base.isReady() || base.isFetched());
    };
    const std::optional<DriverVersions> driver = m_nodes.likelyDriver(m_home);
    if (environment.kind == "conda")
        return driver && !isThere(driver->cuda);
    return !isThere({}) && !(driver && isThere(driver->cuda));
}

bool Prefetch::lacksPython() const
{
    const auto callsPython = [](const StepRequest &step) {
        return std::ranges::any_of(step.lines, [](const std::string &line) {
            return contains(line, "python") || contains(line, "pip");
        });
    };
    if (!m_request.environment.kind.empty() || !m_request.image.empty() ||
        std::ranges::none_of(m_request.steps, callsPython))
        return false;
    const Variables variables = currentVariables();
    const PythonTools tools = PythonTools::find(m_home, variables);
    return !tools.installer.empty() && !tools.canMakeVenv && findProgram("pip3", variables).empty() &&
           !pathExists(m_home.path("tools/python/.ready"));
}

bool Prefetch::isNeeded() const
{
    if (!m_request.gitUrl.empty() || !remoteInputs().empty() || lacksEnvironment(m_key) || lacksPython())
        return true;
    const std::optional<Runtime> runtime = runtimeWithFiles(m_home, m_request);
    return runtime && runtime->shouldPull(m_request.image);
}

void Prefetch::run(Bench &bench)
{
    JobStatus &status = bench.journal.status();
    const auto fetch = [&](bool isWanted, const Message &what, const std::function<Outcome()> &work) {
        if (!isWanted || bench.processMonitor.interruption())
            return !isWanted;
        status.message = phrase("The login node is fetching %L1, before the job joins Slurm's queue.", what);
        bench.journal.note(status.message);
        bench.journal.publish();
        const Outcome failure = work();
        if (failure && !bench.processMonitor.interruption()) {
            status.warnings.push_back(joinMessages(
                {phrase("The login node could not fetch %L1, so the compute node will try.", what),
                 causeOf(*failure)}));
            bench.journal.note(status.warnings.back());
        }
        return !failure;
    };
    const bool hasCode =
        fetch(!m_request.gitUrl.empty(), phrase("the repository"), [&] { return fetchRepository(bench); });
    const std::optional<Runtime> runtime = runtimeWithFiles(m_home, m_request);
    const bool hasImage = fetch(runtime && runtime->shouldPull(m_request.image), phrase("the image"), [&] {
        const JobRequest request = runtime ? withRuntime(m_request, *runtime) : m_request;
        return Container(m_home, bench.folder, request, bench.journal, bench.processMonitor, bench.steps)
            .provideImage(valueOf(m_start.credentials, registryAuthKey));
    });
    fetch(!remoteInputs().empty(), phrase("the inputs"), [&] { return fetchInputs(bench); });
    if (hasCode && !m_request.gitUrl.empty())
        m_key = environmentKey(m_request.environment, m_login.path("repository"), m_request.variables)
                    .valueOr({});
    fetch(hasCode && hasImage && lacksEnvironment(m_key), phrase("the environment's packages"),
          [&] { return fetchEnvironment(bench, runtime); });
    fetch(lacksPython(), "Python", [&] { return fetchPython(bench); });
    removeTree(parentOf(m_workspace));
    bench.journal.publish();
}

Outcome Prefetch::fetchRepository(Bench &bench) const
{
    const std::string draft = m_login.path("scratch/repository");
    Outcome outcome = outcomeOf(makeFolders(draft));
    outcome = outcome
                  ? outcome
                  : bench.steps.run("clone", cloneCommand(JobShell(m_home, bench.folder, m_request, draft),
                                                          m_request, m_start.credentials));
    if (!outcome && !renameFile(draft, m_login.path("repository")))
        return endingFor(systemError(phrase("create %1", m_login.path("repository"))));
    return outcome;
}

Outcome Prefetch::fetchInputs(Bench &bench)
{
    net::TransferSettings settings = transferSettingsOf(m_request, m_start.credentials);
    settings.timeoutSeconds = std::min(settings.timeoutSeconds, patienceSeconds);
    InputFetcher fetcher(m_home, settings, bench.journal, bench.processMonitor, [this](std::uint64_t bytes) {
        Room(m_home, Workspace::dropIfIdle, m_request.id).make(bytes);
    });
    Outcome first;
    for (const InputRequest &input : remoteInputs()) {
        const Outcome outcome = outcomeOf(fetcher.downloadFor(m_login, input));
        first = first ? first : outcome;
    }
    m_inputs = fetcher.takeCopies();
    return first;
}

Outcome Prefetch::fillWorkspace(Bench &bench, const JobShell &shell) const
{
    const std::string store = m_home.path(m_request.store);
    const Contents contents{m_request.manifest, [&] { return BlobStore(store).manifest(m_request.manifest); },
                            store};
    Outcome outcome = outcomeOf(makeFolders(m_workspace));
    Tree project = projectTreeOf(m_workspace);
    std::ignore = project.takeInventory();
    outcome = outcome ? outcome
                      : outcomeOf(project.fill(
                            contents, {[&] { return bench.processMonitor.interruption().has_value(); }}));
    if (outcome || m_request.gitUrl.empty())
        return outcome;
    return bench.steps.run("clone", copyCloneCommand(shell, m_login.path("repository")));
}

Outcome Prefetch::fetchEnvironment(Bench &bench, const std::optional<Runtime> &runtime)
{
    const EnvironmentRequest &environment = m_request.environment;
    JobShell shell(m_home, bench.folder, m_request, m_workspace);
    Outcome outcome = fillWorkspace(bench, shell);
    outcome = outcome ? outcome : outcomeOf(shell.writeInstallers());
    if (outcome)
        return outcome;
    const Result<std::string> key = environmentKey(environment, m_workspace, m_request.variables);
    if (!key)
        return endingFor(key.error());
    forgetLocalBuilds(shell.variable("UV_CACHE_DIR").value_or(""));

    if (runtime && addsToImage(m_request, environment)) {
        const JobRequest request = withRuntime(m_request, *runtime);
        Container container(m_home, bench.folder, request, bench.journal, bench.processMonitor, bench.steps);
        shell.set(onLoginNodeVariable, "1");
        shell.set("CUDA_VISIBLE_DEVICES", "");
        shell.set("SORTIE_WHEELS", wheelsFor(m_home, m_request, *key));
        outcome = container.provideImage(valueOf(m_start.credentials, registryAuthKey));
        outcome = outcome ? outcome : container.start(shell, {});
        return outcome ? outcome
                       : bench.steps.run(environmentStep,
                                         shell.builderFor("image", m_login.path("scratch/env"), environment));
    }
    const bool needsDriver = followsDriver(environment, m_workspace, shell.variable("UV_TORCH_BACKEND"));
    const std::optional<DriverVersions> driver =
        needsDriver ? m_nodes.likelyDriver(m_home) : DriverVersions();
    if (!driver) // The node will ask, and name its own.
        return std::nullopt;
    const BaseEnvironment base(m_home, keyForCuda(*key, driver->cuda));
    if (const Result<JobFolder> job = JobFolder::existing(m_home, m_request.id))
        logIfFailed(JobEnvironment::noteBase(*job, keyForCuda(*key, driver->cuda)));
    shell.set("SORTIE_BASE_ENVIRONMENT", base.folder());
    outcome = buildOnLoginNode(bench, m_home, base, environment.kind, *driver, bench.folder, [&] {
        return shell.builderFor(environment.kind, base.prefix(), environment);
    });
    if (outcome)
        m_failedKey = keyForCuda(*key, driver->cuda);
    return outcome;
}

Outcome Prefetch::fetchPython(Bench &bench) const
{
    JobShell shell(m_home, bench.folder, m_request, m_workspace);
    Outcome outcome = outcomeOf(makeFolders(m_workspace));
    outcome = outcome ? outcome : outcomeOf(shell.writeInstallers());
    return outcome ? outcome
                   : bench.steps.run(environmentStep,
                                     shell.environmentBuilder({"layer", m_login.path("scratch/env")}));
}

} // namespace sortie::agent
