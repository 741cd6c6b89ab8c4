#include "agent/container/runtime.h"

#include "agent/machine/nvidiasmi.h"
#include "base/log.h"
#include "base/phrase.h"
#include "base/textutil.h"
#include "platform/files.h"
#include "protocol/imagefile.h"

#include <algorithm>
#include <unistd.h>

namespace sortie::agent {

namespace {

using Words = std::vector<std::string>;

constexpr const char *agentInside = "/.sortie-agent";

Words operator+(Words words, const Words &more)
{
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

/// Docker alone takes a name with no registry to be on Docker Hub.
std::string fullName(const std::string &image)
{
    const std::string first = image.substr(0, image.find('/'));
    if (first == image)
        return "docker.io/library/" + image;
    return first == "localhost" || first.find_first_of(".:") != std::string::npos ? image
                                                                                  : "docker.io/" + image;
}

/// The value of --mount is a line of CSV.
std::string csvField(const std::string &text)
{
    if (text.find_first_of(",\"\n") == std::string::npos)
        return text;
    std::string quoted = "\"";
    for (const char character : text)
        quoted.append(character == '"' ? 2 : 1, character);
    return quoted + '"';
}

std::string pathOfImage(const std::string &image, const Variables &variables)
{
    return image.starts_with('~') ? valueOf(variables, "HOME") + image.substr(1) : image;
}

std::string shellLine(const Words &words)
{
    std::string line;
    for (const std::string &word : words)
        line += shellQuoted(word) + " ";
    return line;
}

Error cannotUse(const std::string &name, const Error &failure)
{
    const Message remedy =
        name == "docker" && contains(failure.detail, "permission denied")
            ? phrase("Add yourself to its group with \"sudo usermod -aG docker $USER\", and log in again.")
            : phrase("Make \"%1 info\" work there, or use environment.conda or environment.pip instead.",
                     name);
    return {ErrorCode::Unsupported,
            phrase("The job runs in a container, but %1 does not work on the machine.", name) + " " + remedy,
            failure.detail};
}

} // namespace

Runtime::Runtime(Kind kind, Words program, Home home, Variables variables)
    : m_kind(kind), m_program(std::move(program)), m_home(std::move(home)), m_variables(std::move(variables))
{
}

Result<Runtime> Runtime::find(const Home &home, const Variables &variables, const std::string &image,
                              const std::string &wanted, bool maySudo)
{
    const bool isFile = protocol::isImageFile(image);
    if (isFile && !pathExists(pathOfImage(image, variables)))
        return Error{
            ErrorCode::NotFound,
            phrase("The machine has no image file %1. Copy it there, or correct environment.image.", image)};
    std::vector<Runtime> candidates{{Kind::Docker, {"docker"}, home, variables},
                                    {Kind::Podman, {"podman"}, home, variables},
                                    {Kind::Apptainer, {"apptainer"}, home, variables},
                                    {Kind::Apptainer, {"singularity"}, home, variables}};
    if (maySudo)
        candidates.push_back({Kind::Docker, {"sudo", "-n", "docker"}, home, variables});
    if (isFile)
        std::erase_if(candidates, [](const Runtime &runtime) { return runtime.m_kind != Kind::Apptainer; });
    // A choice of docker or podman is about the images of a registry.
    const bool takesAny = wanted.empty() || (isFile && (wanted == "docker" || wanted == "podman"));
    std::optional<Error> obstacle;
    for (Runtime &runtime : candidates) {
        if ((!takesAny && runtime.name() != wanted) || findProgram(runtime.name(), variables).empty())
            continue;
        const Result<void> works = runtime.probe();
        if (works)
            return runtime;
        obstacle = obstacle.value_or(cannotUse(runtime.name(), works.error()));
    }
    if (obstacle)
        return *obstacle;
    if (takesAny && isFile)
        return Error{
            ErrorCode::Unsupported,
            phrase(
                "%1 needs apptainer or singularity, and the machine has neither. Install one there, or load its module in your login shell.",
                image)};
    if (!takesAny)
        return Error{
            ErrorCode::Unsupported,
            phrase(
                "%1 is \"%2\". Set it to whichever of docker, podman, apptainer and singularity the machine has.",
                protocol::runtimeVariable, wanted)};
    return Error{
        ErrorCode::Unsupported,
        phrase(
            "The job runs in a container, but the machine has no docker, podman, apptainer or singularity. "
            "Install one there, or use environment.conda or environment.pip instead of "
            "environment.image.")};
}

std::string Runtime::name() const
{
    return m_program.back();
}

Result<std::string> Runtime::ask(const Words &words) const
{
    return captureOutput({m_program + words, m_variables, "/"}, std::chrono::seconds(60));
}

Result<void> Runtime::probe()
{
    if (m_kind != Kind::Docker) {
        m_isRootless = ::getuid() != 0;
        SORTIE_TRY(ask({m_kind == Kind::Podman ? "info" : "version"}));
        if (m_kind == Kind::Apptainer)
            m_help = ask({"help", "exec"}).valueOr({}) + ask({"help", "pull"}).valueOr({});
        return {};
    }
    SORTIE_TRY(ask({"version"})); // `info` can succeed with no daemon.
    // Podman under docker's name does not know this field, and is then found as itself.
    SORTIE_LET(options, ask({"info", "--format", "{{.SecurityOptions}}"}));
    m_isRootless = contains(options, "rootless");
    return {};
}

bool Runtime::hasOption(const std::string &option) const
{
    return m_kind != Kind::Apptainer || contains(m_help, option + " ");
}

std::string Runtime::mount(const std::string &from, const std::string &to, bool isReadOnly) const
{
    if (!hasOption("--mount"))
        return "--bind=" + from + ":" + to + (isReadOnly ? ":ro" : "");
    return "--mount=type=bind," + csvField("source=" + from) + "," + csvField("destination=" + to) +
           (isReadOnly ? ",ro" : "");
}

std::string imageFileOf(const Home &home, const std::string &image)
{
    return home.path("images/" + digestOf(fullName(image)).hex().substr(0, 16) + ".sif");
}

std::string Runtime::reference(const std::string &image) const
{
    if (protocol::isImageFile(image))
        return pathOfImage(image, m_variables);
    if (m_kind == Kind::Apptainer)
        return imageFileOf(m_home, image);
    if (m_kind == Kind::Docker || fullName(image) == image)
        return image;
    return ask({"image", "exists", "localhost/" + image}) ? "localhost/" + image : fullName(image);
}

bool Runtime::hasImage(const std::string &image) const
{
    return m_kind == Kind::Apptainer
               ? pathExists(reference(image))
               : bool(ask({"image", "inspect", "--format", "{{.Id}}", reference(image)}));
}

bool Runtime::shouldPull(const std::string &image) const
{
    // Apptainer would convert and copy the whole image each time.
    if (m_kind == Kind::Apptainer || contains(image, "@"))
        return !hasImage(image);
    const std::string name = reference(image);
    const Result<std::string> origins = ask({"image", "inspect", "--format", "{{len .RepoDigests}}", name});
    return !origins || (trimmed(*origins) != "0" && !name.starts_with("localhost/"));
}

ProcessSpec Runtime::pull(const std::string &image, const std::string &authFolder) const
{
    const bool signsIn = !authFolder.empty();
    const std::string name = reference(image);
    std::string script =
        signsIn ? "trap " + shellQuoted("rm -rf " + shellQuoted(authFolder)) + " EXIT\n" : "";
    const std::string config = authFolder + "/config.json";
    const Words authFile = signsIn && hasOption("--authfile") ? Words{"--authfile", config} : Words{};
    if (m_kind == Kind::Apptainer) {
        if (signsIn && authFile.empty())
            script +=
                R"(login=$(sed 's/.*"auth":"//; s/".*//' )" + shellQuoted(config) + " | base64 -d)\n" +
                R"(export SINGULARITY_DOCKER_USERNAME="${login%%:*}" SINGULARITY_DOCKER_PASSWORD="${login#*:}")" +
                "\n";
        const std::string partial = shellQuoted(name) + ".$$";
        script += "mkdir -p " + shellQuoted(parentOf(name)) + " && " +
                  shellLine(m_program + Words{"pull"} + authFile) + partial + " " +
                  shellQuoted("docker://" + fullName(image)) + " && mv " + partial + " " + shellQuoted(name);
    } else if (m_kind == Kind::Podman || !signsIn) {
        script += shellLine(m_program + Words{"pull"} + authFile + Words{name});
    } else {
        // Another folder of settings also hides the context, which is how a rootless daemon is found.
        const std::string context =
            ask({"context", "inspect", "--format", "{{.Endpoints.docker.Host}}"}).valueOr({});
        const std::string host = valueOf(m_variables, "DOCKER_HOST", std::string(trimmed(context)));
        script += shellLine(m_program + (host.empty() ? Words{} : Words{"--host", host}) +
                            Words{"--config", authFolder, "pull", name});
    }
    return {{"/bin/sh", "-c", script}, m_variables, "/"};
}

/// What the job writes must belong to the user. With a rootless runtime, root in the container is that user.
Words Runtime::userOptions(const ContainerSettings &settings) const
{
    if (m_isRootless)
        return {"--user=0:0"};
    Words words{"--userns=host", "--user=" + std::to_string(::getuid()) + ":" + std::to_string(::getgid())};
    if (::getuid() == 0)
        return words;
    std::vector<gid_t> groups(std::max(0, ::getgroups(0, nullptr)));
    groups.resize(std::max(0, ::getgroups(int(groups.size()), groups.data())));
    for (const gid_t group : groups)
        words.push_back("--group-add=" + std::to_string(group));
    // PyTorch fails for a user who has neither this variable nor a line in /etc/passwd.
    return words +
           Words{"--env=USER=" + valueOf(m_variables, "USER", "user"), "--env=HOME=" + settings.userHome};
}

ProcessSpec Runtime::run(const ContainerSettings &settings) const
{
    Words mounts{mount(ownProgram(), agentInside, true)};
    for (const std::string &path : settings.mounts)
        mounts.push_back(mount(path, path, false));
    const std::string image = reference(settings.image);
    Words words;
    if (m_kind == Kind::Apptainer) {
        words = Words{"exec", "--pid", "--no-init", "--cleanenv", "--home", settings.userHome} +
                (hasOption("--no-eval") ? Words{"--no-eval"} : Words{}) +
                (settings.wantsGpus ? Words{"--nv"} : Words{}) + mounts + Words{image, agentInside};
    } else {
        // Every GPU, so that the numbers in CUDA_VISIBLE_DEVICES mean what they do on the machine. The
        // machine's IPC gives its /dev/shm: the usual 64 MB is too little for a data loader.
        const char *gpus = m_kind == Kind::Docker ? "--gpus=all" : "--device=nvidia.com/gpu=all";
        words = Words{"run",
                      "--rm",
                      "--interactive",
                      "--pull=never",
                      "--name=" + settings.name,
                      "--network=host",
                      "--ipc=host",
                      "--security-opt=label=disable",
                      "--no-healthcheck"} +
                (settings.wantsGpus ? Words{gpus} : Words{}) + userOptions(settings) + mounts +
                Words{std::string("--entrypoint=") + agentInside, image};
    }
    return {m_program + words + Words{"contain", settings.folder}, m_variables, "/"};
}

void Runtime::remove(const std::string &container) const
{
    if (m_kind != Kind::Apptainer)
        debugIfFailed(ask({"rm", "--force", container}));
}

Message Runtime::gpuProblem() const
{
    if (m_kind == Kind::Docker && findProgram("nvidia-container-runtime-hook", m_variables).empty() &&
        findProgram("nvidia-ctk", m_variables).empty())
        return phrase("Docker cannot give the job a GPU without the NVIDIA Container Toolkit. Install that "
                      "on the machine.");
    const auto describesGpus = [](const char *folder) {
        return std::ranges::any_of(listFolder(folder),
                                   [](const std::string &file) { return contains(file, "nvidia"); });
    };
    if (m_kind == Kind::Podman && !describesGpus("/etc/cdi") && !describesGpus("/var/run/cdi"))
        return phrase("Podman cannot give the job a GPU yet. Install the NVIDIA Container Toolkit on the "
                      "machine, and run \"sudo nvidia-ctk cdi generate --output=/etc/cdi/nvidia.yaml\".");
    return {};
}

protocol::ContainerSupport checkContainers(const Home &home, const Variables &variables,
                                           const protocol::CheckContainers &request)
{
    const std::string wanted =
        request.wantedRuntime.empty() ? valueOf(variables, protocol::runtimeVariable) : request.wantedRuntime;
    const Result<Runtime> runtime = Runtime::find(home, variables, request.image, wanted, request.isRented);
    if (!runtime)
        return {.problem = runtime.error().message};
    return {runtime->name(), queryGpus(variables).valueOr({}).empty() ? "" : runtime->gpuProblem(),
            runtime->hasImage(request.image)};
}

} // namespace sortie::agent
