#include "agent/run/staging.h"

#include "agent/python/recipe.h"
#include "agent/run/prefetch.h"
#include "agent/service/fitting.h"
#include "agent/steps/ultralytics.h"
#include "base/phrase.h"
#include "protocol/environment.h"

namespace sortie::agent {

using namespace protocol;

namespace {

constexpr const char *stepName = "environment";

/// Names all that a local package may be built from. Empty where that is not known, as for a clone.
std::string sourcesOf(const JobRequest &request)
{
    if (!request.gitUrl.empty())
        return {};
    std::string sources = request.manifest.hex();
    for (const InputRequest &input : request.inputs)
        sources += input.to + '\0' + input.source + '\0' + input.manifest.hex();
    for (const auto &[name, value] : request.variables) {
        if (!name.starts_with("SORTIE_"))
            sources += name + "=" + value + '\0';
    }
    return sources;
}

} // namespace

Outcome Staging::provideEnvironment()
{
    const EnvironmentRequest environment =
        m_request.service.port != 0 ? fitService(m_home, m_request, *m_shell) : m_request.environment;
    if (Outcome outcome = outcomeOf(m_shell->claimEnvironment(m_home)))
        return outcome;
    forgetLocalBuilds(m_shell->variable("UV_CACHE_DIR").value_or(""));
    if (!m_request.variables.contains("YOLO_CONFIG_DIR")) {
        if (Outcome outcome = outcomeOf(provideUltralyticsSettings(*m_shell)))
            return outcome;
    }
    // An environment of its own would hide the image's packages, such as its PyTorch.
    const bool addsToImage = agent::addsToImage(m_request, environment);
    if (!environment.kind.empty() && !addsToImage) {
        const Outcome outcome = m_room.retryingStep([&] { return buildEnvironment(environment); });
        return outcome ? outcome : startContainer();
    }
    if (!addsToImage && !m_container)
        return outcomeOf(m_shell->useDefaultPython());
    m_shell->environment().clear();
    if (Outcome outcome = startContainer())
        return outcome;
    if (!addsToImage) {
        m_shell->useContainersPython(m_home);
        return std::nullopt;
    }
    if (m_request.scheduler == "slurm")
        m_shell->set(
            "SORTIE_WHEELS",
            wheelsFor(m_home, m_request,
                      environmentKey(environment, m_workspace->folder(), m_request.variables).valueOr({})));
    const Outcome outcome =
        m_steps.run(stepName, m_shell->builderFor("image", m_shell->environment().prefix(), environment));
    m_shell->useEnvironment();
    return outcome;
}

void Staging::askLoginNode(const EnvironmentRequest &environment, const std::string &key,
                           const std::optional<DriverVersions> &driver)
{
    const DriverVersions versions = driver.value_or(DriverVersions());
    const std::string ownKey = keyForCuda(key, versions.cuda);
    const BaseEnvironment base(m_home, ownKey);
    if (base.isReady() || base.isFetched() || !m_login.isAttended() ||
        !m_shell->builderFor(environment.kind, base.prefix(), environment))
        return;
    m_journal.sync();
    showWaiting(EndReason::WaitingForJob,
                phrase("Waiting for the login node, which is fetching for the job."));
    std::ignore = m_login.ask({Errand::Kind::Environment,
                               m_job.id(),
                               {key, ownKey, versions.driver, versions.cuda, driver ? "driver" : ""}},
                              [this](const auto &isOver) { return m_processMonitor.waitUntil(isOver); });
    showWaiting({}, {});
    listFolder(parentOf(base.folder())); // Makes an NFS client forget what it knew of the folder.
}

Outcome Staging::buildEnvironment(const EnvironmentRequest &environment)
{
    const Result<std::string> common =
        environmentKey(environment, m_workspace->folder(), m_request.variables);
    if (!common)
        return Ending{.reason = EndReason::EnvironmentFailed, .message = common.error().message};
    std::optional<DriverVersions> driver;
    if (followsDriver(environment, m_workspace->folder(), m_shell->variable("UV_TORCH_BACKEND")))
        driver = queryDriver(currentVariables());
    const std::string key = keyForCuda(*common, driver ? driver->cuda : "");
    const BaseEnvironment base(m_home, key);
    const JobEnvironment &own = m_shell->environment();
    double startedAt = 0;
    const auto build = [&](const std::string &action, const std::string &prefix) {
        const Outcome outcome = m_steps.run(stepName, m_shell->builderFor(action, prefix, environment));
        // The step is one to the user, though it may run twice.
        StepStatus &step = m_journal.step(stepName);
        step.startedAt = startedAt = startedAt > 0 ? startedAt : step.startedAt;
        return outcome;
    };
    m_shell->set("SORTIE_BASE_ENVIRONMENT", base.folder());
    logIfFailed(JobEnvironment::noteBase(m_job, key)); // From here on, it is not evicted.

    askLoginNode(environment, *common, driver);
    if (!base.isReady()) {
        std::vector<Fd> locks;
        for (const std::string &path : base.locksForBuilding(m_home, environment.kind)) {
            Result<Fd> lock = waitForLock(
                path, locks.empty() ? phrase("Waiting for another job, which is making the same %L1.",
                                             phrase("environment"))
                                    : phrase("Waiting for another job, which is using conda."));
            if (!lock)
                return outcomeOf(lock.error());
            locks.push_back(std::move(*lock));
        }
        if (!base.isReady()) {
            removeTree(base.folder());
            Outcome outcome = outcomeOf(makeFolders(base.folder()));
            outcome = outcome ? outcome : build(environment.kind, base.prefix());
            outcome = outcome ? outcome : outcomeOf(base.markReady());
            if (outcome)
                return outcome;
        }
    }

    const bool hasLocalPackages = base.hasLocalPackages();
    const std::string sources = hasLocalPackages ? sourcesOf(m_request) : "";
    if (!own.isUnchanged(base.build() + sources)) {
        if (Outcome outcome =
                outcomeOf(own.restore(base, [this] { return m_processMonitor.interruption().has_value(); })))
            return outcome;
        if (Outcome outcome = hasLocalPackages ? build("local", own.prefix()) : std::nullopt)
            return outcome;
        // The script leaves this file if the packages need nothing that their build wrote to the workspace.
        if (!hasLocalPackages || (!sources.empty() && pathExists(m_job.path("scripts/reusable"))))
            own.keepAs(base.build() + sources);
    }
    if (startedAt == 0)
        m_steps.skip(stepName);
    m_shell->set("SORTIE_BASE_ENVIRONMENT", "");
    m_shell->useEnvironment();
    return std::nullopt;
}

} // namespace sortie::agent
