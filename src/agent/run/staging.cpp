#include "agent/run/staging.h"

#include "agent/files/prepared.h"
#include "agent/nodes/rank.h"
#include "agent/run/clone.h"
#include "agent/run/prefetch.h"
#include "base/phrase.h"
#include "base/textutil.h"
#include "platform/lock.h"
#include "protocol/mounts.h"

#include <algorithm>

namespace sortie::agent {

using namespace protocol;

/// The commands that are one plain install of packages.
static std::vector<std::string> installsAmong(const std::vector<std::string> &lines)
{
    static constexpr std::array beginnings{
        "pip install ",           "pip3 install ",           "uv pip install ",
        "python -m pip install ", "python3 -m pip install ", "conda install "};
    std::vector<std::string> installs;
    for (const std::string &entry : lines) {
        for (const std::string_view line : split(entry, '\n')) {
            if (line.find_first_of(";&|\\") == std::string_view::npos &&
                std::ranges::any_of(beginnings,
                                    [line](const char *start) { return line.starts_with(start); }))
                installs.emplace_back(line);
        }
    }
    return installs;
}

Staging::Staging(const Home &home, const JobFolder &job, const JobRequest &request,
                 const Credentials &credentials, Journal &journal, ProcessMonitor &processMonitor,
                 StepRunner &steps)
    : m_home(home), m_job(job), m_request(request), m_credentials(credentials), m_journal(journal),
      m_processMonitor(processMonitor), m_steps(steps)
{
}

Outcome Staging::stage(Telemetry &telemetry, Rank &rank)
{
    Outcome outcome = awaitLoginNode();
    outcome = outcome ? outcome : outcomeOf(fillWorkspace());
    outcome = outcome ? outcome : checkGpus();
    outcome = outcome ? outcome : cloneRepository();
    outcome = outcome ? outcome : m_room.retryingStep([this] { return pullImage(); });
    outcome = outcome ? outcome : outcomeOf(addInputs());
    outcome = outcome ? outcome : provideEnvironment();
    if (outcome &&
        outcome->state == JobState::Failed) { // The node's own failure may only be its lack of a network.
        for (const Message &warning : m_login.fetchingBench().writtenStatus().warnings)
            m_journal.status().warnings.push_back(warning);
    }
    outcome = outcome ? outcome : rank.awaitTurnForGpus();
    outcome = outcome ? outcome : reserveGpus(telemetry);
    if (!outcome) {
        m_room.keepReserve();
        rank.describeTo(*m_shell);
    }
    return outcome;
}

Outcome Staging::outcomeOf(const Result<void> &result)
{
    if (result || m_processMonitor.interruption())
        return m_processMonitor.interruption();
    return endingFor(result.error());
}

void Staging::showWaiting(const Reason &reason, const Message &message)
{
    JobStatus &status = m_journal.status();
    if (status.message == message)
        return;
    status.state = reason.empty() ? JobState::Running : JobState::Queued;
    status.reason = reason;
    status.message = message;
    m_journal.publish();
}

Result<Fd> Staging::waitFor(const std::function<Result<Fd>()> &attempt, const Message &message)
{
    Result<Fd> lock = Error{};
    m_processMonitor.waitUntil([&] {
        lock = attempt();
        const bool busy = !lock && lock.error().code == ErrorCode::Busy;
        showWaiting(busy ? EndReason::WaitingForJob : EndReason::None, busy ? message : "");
        return !busy;
    });
    return lock;
}

Result<Fd> Staging::waitForLock(const std::string &path, const Message &message)
{
    SORTIE_TRY(makeFolders(parentOf(path)));
    return waitFor([&] { return tryLock(path); }, message);
}

Outcome Staging::awaitLoginNode()
{
    if (m_request.scheduler != "slurm")
        return std::nullopt;
    m_processMonitor.waitUntil([this] {
        const bool isFetching = m_login.isFetching();
        showWaiting(isFetching ? EndReason::WaitingForJob : EndReason::None,
                    isFetching ? phrase("Waiting for the login node, which is fetching for the job.") : "");
        return !isFetching;
    });
    m_fetcher.useCopiesOf(m_login);
    return m_processMonitor.interruption();
}

Result<void> Staging::fillWorkspace()
{
    SORTIE_LET(claimed, m_room.retrying([this] { return Workspace::claim(m_home, m_request); }));
    Workspace &workspace = m_workspace.emplace(std::move(claimed));
    m_journal.status().folder = workspace.folder();
    m_journal.publish();
    m_shell.emplace(m_home, m_job, m_request, workspace.folder());
    m_data.emplace(m_home, m_request, workspace, m_fetcher, m_journal, m_processMonitor);
    return workspace.fill(m_home, m_request,
                          {[this] { return m_processMonitor.interruption().has_value(); },
                           [this](std::uint64_t bytes) { return m_room.make(bytes) >= bytes; },
                           [this] { return m_room.giveWay(); }});
}

Outcome Staging::cloneRepository()
{
    if (m_request.gitUrl.empty())
        return std::nullopt;
    if (const std::string clone = m_login.path("repository"); pathExists(clone))
        return m_steps.run("clone", copyCloneCommand(*m_shell, clone));
    return m_steps.run("clone", cloneCommand(*m_shell, m_request, m_credentials));
}

Outcome Staging::pullImage()
{
    if (m_request.image.empty())
        return std::nullopt;
    const auto provide = [this](const JobRequest &request) {
        return m_container.emplace(m_home, m_job, request, m_journal, m_processMonitor, m_steps)
            .provideImage(valueOf(m_credentials, registryAuthKey));
    };
    Outcome outcome = provide(m_request);
    if (!outcome || m_request.scheduler != "slurm" || m_processMonitor.interruption())
        return outcome;
    // A node that prefers Docker or Podman, and has no internet, can still use what the login node pulled.
    const std::optional<Runtime> runtime = runtimeWithFiles(m_home, m_request);
    if (!runtime || !runtime->hasImage(m_request.image))
        return outcome;
    m_journal.note("The job uses the copy of " + m_request.image + " that " + runtime->name() + " has.");
    m_withOtherRuntime = withRuntime(m_request, *runtime);
    return provide(m_withOtherRuntime);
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

Result<void> Staging::addInputs()
{
    SORTIE_TRY(m_data->addInputs(false));
    // Before setup, which may make the folder for prepare to fill. Data that the user sent is used as it is.
    m_cameWithPreparedData = std::ranges::any_of(m_request.steps, [this](const StepRequest &step) {
        return cameWithData(m_workspace->folder(), step.creates, m_request.inputs);
    });
    // An absolute path leads to one job's files at a time. A container, a pod or a node has its own.
    const bool sharesPaths = m_request.image.empty() && m_request.scheduler != "kubernetes" &&
                             m_request.node.count == 1 && m_request.service.port == 0;
    const std::string mounts = sharesPaths ? valueOf(m_request.variables, mountsVariable) : "";
    for (const std::string_view place : split(mounts, '\n')) {
        SORTIE_LET(lock, waitForLock(m_home.path("mounts/" + digestOf(place).hex()),
                                     phrase("Waiting for another job, which is using %1.", place)));
        m_mountLocks.push_back(std::move(lock));
    }
    return {};
}

Outcome Staging::prepare(const StepRequest &step)
{
    if (m_cameWithPreparedData) {
        m_journal.note("The job came with data at " + step.creates + ", so the prepare step is skipped.");
        m_steps.skip(step.name);
        return std::nullopt;
    }
    const auto run = [&] { return m_steps.run(step.name, m_shell->command(step.name, step.lines)); };
    const auto wait = [this](const std::function<Result<Fd>()> &attempt) {
        return waitFor(attempt,
                       phrase("Waiting for another job, which is preparing or using the same data."));
    };
    const Result<Outcome> outcome = m_preparer
                                        .emplace(Preparer::Means{m_home, m_request, *m_workspace, *m_data,
                                                                 m_fetcher, m_journal, m_steps, run, wait},
                                                 step)
                                        .provide();
    if (!outcome || *outcome)
        return outcome ? *outcome : outcomeOf(outcome.error());

    // The data is repeated for each job, but the job's environment is new and lacks what the step installed.
    const std::vector<std::string> installs = installsAmong(step.lines);
    if (installs.empty() || !m_journal.step(step.name).skipped)
        return std::nullopt;
    if (Outcome failure = m_steps.run(step.name, m_shell->command(step.name, installs)))
        return failure;
    m_steps.skip(step.name);
    return std::nullopt;
}

} // namespace sortie::agent
