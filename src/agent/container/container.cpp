#include "agent/container/container.h"

#include "agent/container/execproxy.h"
#include "agent/machine/nvidiasmi.h"
#include "base/phrase.h"
#include "base/textutil.h"
#include "protocol/codec.h"

#include <algorithm>
#include <array>
#include <sys/prctl.h>
#include <sys/stat.h>

namespace sortie::agent {

using namespace protocol;

namespace {

constexpr double secondsToEnd = 30;

/// While this lives, the runner adopts no orphans. It ends all that it has adopted at a cancel, and a
/// runtime's own processes must outlast that for the teardown step.
struct Disowning {
    Disowning() { ::prctl(PR_SET_CHILD_SUBREAPER, 0); }
    Disowning(const Disowning &) = delete;
    ~Disowning() { ::prctl(PR_SET_CHILD_SUBREAPER, 1); }
};

std::string folderOf(const JobFolder &job)
{
    return job.path("container");
}

std::string nameOf(const JobFolder &job)
{
    return "sortie-" + job.id();
}

bool mentionsAny(std::string_view output, std::initializer_list<std::string_view> signs)
{
    return std::ranges::any_of(signs, [&](std::string_view sign) { return contains(output, sign); });
}

Message remedyForPull(std::string_view output)
{
    if (mentionsAny(output, {"toomanyrequests", "TOOMANYREQUESTS"}))
        return phrase("The registry limits how often it is asked. Add a login for it in Settings, or wait.");
    if (mentionsAny(output, {"manifest unknown", "MANIFEST_UNKNOWN", "not found"}))
        return phrase("The registry has no such image or tag. Correct environment.image.");
    if (mentionsAny(output, {"denied", "DENIED", "unauthorized", "UNAUTHORIZED", "no basic auth",
                             "authentication required"}))
        return phrase("Check its name. If it is private, add a login for its registry in Settings, or with "
                      "\"sortie login add\".");
    if (mentionsAny(output, {"no space left"}))
        return phrase("The machine's disk is full. Remove images that you no longer need, or ask for more "
                      "storage.");
    return phrase("Check that the machine can reach the registry.");
}

Ending failure(const Message &message, const std::string &detail = {})
{
    return {.reason = EndReason::ImageFailed, .message = message, .detail = detail};
}

} // namespace

Container::Container(const Home &home, const JobFolder &job, const JobRequest &request, Journal &journal,
                     ProcessMonitor &processMonitor, StepRunner &steps)
    : m_home(home), m_job(job), m_request(request), m_journal(journal), m_processMonitor(processMonitor),
      m_steps(steps)
{
}

Container::~Container()
{
    m_lifeline.close();
    const double deadline = unixTime() + secondsToEnd;
    while (m_output && readOutput(100) && unixTime() < deadline) {
    }
    if (m_output && m_runtime)
        m_runtime->remove(nameOf(m_job));
    removeTree(folderOf(m_job));
}

Outcome Container::provideImage(const std::string &auth)
{
    const Disowning disowning;
    const Variables variables = currentVariables();
    const std::string wanted =
        valueOf(m_request.variables, runtimeVariable, valueOf(variables, runtimeVariable));
    const Result<Runtime> runtime =
        Runtime::find(m_home, variables, m_request.image, wanted, m_request.billing.hourlyPrice > 0);
    if (!runtime)
        return failure(runtime.error().message, runtime.error().detail);
    m_runtime = *runtime;
    if (::mkdir(folderOf(m_job).c_str(), 0700) != 0 && errno != EEXIST)
        return endingFor(systemError(phrase("create %1", folderOf(m_job))));
    if (runtime->shouldPull(m_request.image))
        return pull(*runtime, auth);
    m_steps.skip("image");
    return std::nullopt;
}

Outcome Container::pull(const Runtime &runtime, const std::string &auth)
{
    const std::string authFolder = auth.empty() ? "" : folderOf(m_job) + "/auth";
    const auto command = [&]() -> Result<ProcessSpec> {
        if (!auth.empty()) {
            SORTIE_TRY(makeFolders(authFolder));
            SORTIE_TRY(replaceFile(authFolder + "/config.json", auth, 0600, Durability::Cached));
        }
        return runtime.pull(m_request.image, authFolder);
    };
    m_journal.note("Pulling " + m_request.image + " with " + runtime.name() + ".");
    Outcome outcome = m_steps.run("image", command());
    if (!outcome || m_processMonitor.interruption() || outcome->exitCode < 0)
        return outcome;
    if (runtime.hasImage(m_request.image)) {
        m_journal.note("The pull failed, so the job uses the copy of " + m_request.image +
                       " that the machine has.");
        m_steps.skip("image");
        return std::nullopt;
    }
    outcome->message =
        phrase("The machine could not pull %1.", m_request.image) + " " + remedyForPull(outcome->detail);
    return outcome;
}

Outcome Container::start(JobShell &shell, std::vector<std::string> paths)
{
    if (!m_runtime)
        return failure(phrase("The job's image was not pulled."));
    // One for each image, since what pip puts there suits only that one's Python.
    const std::string userHome =
        m_home.path(m_request.store + "/homes/" + digestOf(m_request.image).hex().substr(0, 12));
    logIfFailed(makeFolders(userHome));
    paths.push_back(m_home.root);
    std::ranges::sort(paths);
    paths.erase(std::ranges::unique(paths).begin(), paths.end());
    const bool wantsGpus =
        shell.variable("CUDA_VISIBLE_DEVICES") != "" && !queryGpus(currentVariables()).valueOr({}).empty();

    Result<ContainerFacts> facts =
        launch(*m_runtime, {nameOf(m_job), m_request.image, paths, userHome, folderOf(m_job), wantsGpus});
    if (m_processMonitor.interruption())
        return m_processMonitor.interruption();
    if (!facts) {
        const Message gpuProblem = wantsGpus ? m_runtime->gpuProblem() : "";
        return failure(
            facts.error().message + " " +
                (gpuProblem.empty() ? phrase("Correct what %1 reports.", m_runtime->name()) : gpuProblem),
            facts.error().detail);
    }
    if (facts->shell.empty())
        return failure(phrase("The image %1 has no shell to run the steps in. Choose one that has sh.",
                              m_request.image));
    logIfFailed(replaceFile(folderOf(m_job) + "/shell", facts->shell, 0600, Durability::Cached));
    facts->variables = variablesForSteps(std::move(facts->variables));
    shell.moveInto(*facts, containerShell(m_job));
    shell.set("PIP_BREAK_SYSTEM_PACKAGES", "1"); // The container is the job's own.
    if (!shell.variable("PIP_CACHE_DIR"))
        shell.set("PIP_CACHE_DIR", userHome + "/.cache/pip");
    return std::nullopt;
}

Result<ContainerFacts> Container::launch(const Runtime &runtime, const ContainerSettings &settings)
{
    SORTIE_LET(input, makePipe());
    SORTIE_LET(output, makePipe());
    const Fd errors = makeMemoryFile();
    {
        const Disowning disowning;
        ProcessSpec process = runtime.run(settings);
        process.arguments.insert(process.arguments.begin(), {"/bin/sh", "-c", "\"$@\" <&3 3<&- &", "sh"});
        process.descriptors = {-1, output.write.get(), errors.get(), input.read.get()};
        SORTIE_LET(starter, spawn(process));
        waitForExit(starter);
    }
    output.write.close();
    m_lifeline = std::move(input.write);
    m_output = std::move(output.read);
    m_processMonitor.waitUntil([this] { return !readOutput(250) || m_printed.ends_with("}\n"); });

    // An image's own start-up scripts may print first.
    const std::size_t start = m_printed.rfind("\n{") + 1;
    Result<ContainerFacts> facts = fromJson<ContainerFacts>(std::string_view(m_printed).substr(start));
    if (facts && connectToExecProxy(settings.folder))
        return facts;
    if (facts)
        return Error{
            ErrorCode::Unsupported,
            phrase("The container runs on another machine or in a virtual one, where the job's files "
                   "are not.")};
    return Error{ErrorCode::Failed, phrase("The container of %1 did not start.", settings.image),
                 lastLines(readAt(errors.get(), 0, 64 * kibibyte).valueOr({}), 8)};
}

bool Container::readOutput(int milliseconds)
{
    if (m_output && waitUntilReadable(m_output.get(), std::chrono::milliseconds(milliseconds))) {
        std::array<char, 16 * kibibyte> buffer{};
        if (const std::size_t count = readAvailable(m_output.get(), buffer.data(), buffer.size()); count > 0)
            m_printed.append(buffer.data(), count);
        else
            m_output.close();
    }
    return bool(m_output);
}

/// Of the machine's variables, only those pass that mean the same inside.
Variables Container::variablesForSteps(Variables ofImage) const
{
    static constexpr std::array beginnings{"SORTIE_",     "SLURM_",      "NCCL_",    "CUDA_VISIBLE_DEVICES",
                                           "http_proxy",  "https_proxy", "no_proxy", "HTTP_PROXY",
                                           "HTTPS_PROXY", "NO_PROXY"};
    for (const auto &[name, value] : currentVariables()) {
        if (std::ranges::count(m_request.secretNames, name) > 0 ||
            std::ranges::any_of(beginnings, [&name](const char *start) { return name.starts_with(start); }))
            ofImage[name] = value;
    }
    return ofImage;
}

std::vector<std::string> containerShell(const JobFolder &job)
{
    const Result<std::string> shell = readFile(folderOf(job) + "/shell");
    if (!shell || !connectToExecProxy(folderOf(job)))
        return {};
    return {ownProgram(), "enter", folderOf(job), *shell};
}

} // namespace sortie::agent
