#pragma once

#include "agent/job/jobfolder.h"
#include "agent/machine/pythontools.h"
#include "agent/python/jobenvironment.h"
#include "protocol/containers.h"

namespace sortie::agent {

/// The shell that a job's steps run in: its variables, its Python and its scripts.
///
/// All that the job adds to the login shell's variables goes into "activate.sh" in its folder, which a
/// console can source too. Secrets do not: they stay in the runner's own variables, which the steps inherit.
class JobShell {
public:
    JobShell(const Home &home, JobFolder job, const protocol::JobRequest &request, std::string workspace);

    void set(const std::string &name, const std::string &value) { m_exported[name] = value; }
    /// As the steps will see it; nothing if it is not set.
    [[nodiscard]] std::optional<std::string> variable(const std::string &name) const;

    /// The folder that holds this job's Python. It stays the job's for as long as this object lives.
    [[nodiscard]] const JobEnvironment &environment() const { return m_environment; }
    /// Claims environment(), and writes the scripts that fill it. It comes before the calls below.
    Result<void> claimEnvironment(const Home &home);
    /// Only writes those scripts, for one who builds elsewhere.
    Result<void> writeInstallers();
    /// The command that runs make-environment.sh, whose usage says what the arguments are.
    [[nodiscard]] Result<ProcessSpec> environmentBuilder(const std::vector<std::string> &arguments) const;
    /// The same for an action that installs the environment's file.
    [[nodiscard]] Result<ProcessSpec> builderFor(const std::string &action, const std::string &prefix,
                                                 const protocol::EnvironmentRequest &environment) const;
    /// Later commands get the Python in environment().
    void useEnvironment();
    /// For a job with no environment: a layer of its own over the login shell's Python.
    Result<void> useDefaultPython();
    /// For a job with no environment in a container of its own.
    void useContainersPython(const Home &home);
    /// Later commands run in a container, through `shell`, with its variables in place of the login shell's.
    void moveInto(const protocol::ContainerFacts &container, std::vector<std::string> shell);

    [[nodiscard]] Result<ProcessSpec> command(const std::string &step,
                                              const std::vector<std::string> &lines) const;

private:
    void prependToPath(const std::string &folder);
    void directInstallers();
    [[nodiscard]] Result<std::string> writeScript(const std::string &name, const std::string &text) const;

    JobFolder m_job;
    std::string m_workspace;
    Variables m_inherited;
    Variables m_exported;
    std::vector<std::string> m_hidden; ///< Inherited, but kept from the steps.
    PythonTools m_tools;
    bool m_hasEnvironmentFile;
    JobEnvironment m_environment;
    std::vector<std::string> m_containerShell;
};

} // namespace sortie::agent
