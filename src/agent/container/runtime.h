#pragma once

#include "agent/job/home.h"
#include "platform/process.h"
#include "protocol/containers.h"

namespace sortie::agent {

/// What a job's container is given.
struct ContainerSettings {
    std::string name;
    std::string image;
    std::vector<std::string> mounts; ///< Each appears under its own path.
    std::string userHome;            ///< For a user whom the image does not know.
    std::string folder;              ///< Where the agent in it listens.
    bool wantsGpus = false;
};

/// The command lines of docker, podman, apptainer or singularity.
class Runtime {
public:
    /// The first that works and can run the image, or the one named `wanted`. Rented machines tend to allow
    /// docker only with sudo.
    static Result<Runtime> find(const Home &home, const Variables &variables, const std::string &image,
                                const std::string &wanted, bool maySudo);

    [[nodiscard]] std::string name() const;
    [[nodiscard]] bool hasImage(const std::string &image) const;
    /// Not if it is here and cannot have changed, or was built here.
    [[nodiscard]] bool shouldPull(const std::string &image) const;
    /// `authFolder` is empty, or holds a config.json to sign in with, and is deleted after the pull.
    [[nodiscard]] ProcessSpec pull(const std::string &image, const std::string &authFolder) const;
    /// Stays attached to the container, which ends when this command's standard input does.
    [[nodiscard]] ProcessSpec run(const ContainerSettings &settings) const;
    void remove(const std::string &container) const;
    /// Empty if a container can be given NVIDIA GPUs, as far as the machine's files tell.
    [[nodiscard]] Message gpuProblem() const;

private:
    enum class Kind { Docker, Podman, Apptainer };
    using Words = std::vector<std::string>;

    Runtime(Kind kind, Words program, Home home, Variables variables);
    Result<void> probe();
    [[nodiscard]] Result<std::string> ask(const Words &words) const;
    /// The image as this runtime is told it: by its full name, or as a file.
    [[nodiscard]] std::string reference(const std::string &image) const;
    [[nodiscard]] bool hasOption(const std::string &option) const;
    [[nodiscard]] std::string mount(const std::string &from, const std::string &to, bool isReadOnly) const;
    [[nodiscard]] Words userOptions(const ContainerSettings &settings) const;

    Kind m_kind;
    Words m_program;
    Home m_home;
    Variables m_variables;
    bool m_isRootless = false;
    std::string
        m_help; ///< Of Apptainer's and Singularity's "exec" and "pull", whose options differ by version.
};

/// Where Apptainer's copy of an image is kept.
std::string imageFileOf(const Home &home, const std::string &image);

protocol::ContainerSupport checkContainers(const Home &home, const Variables &variables,
                                           const protocol::CheckContainers &request);

} // namespace sortie::agent
