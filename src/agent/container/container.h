#pragma once

#include "agent/container/runtime.h"
#include "agent/steps/jobshell.h"
#include "agent/steps/steprunner.h"

namespace sortie::agent {

/// The one container that all of a job's steps run in, so that what `setup` installs is there for `run`. It
/// ends with this object, or with this process however that dies.
class Container {
public:
    Container(const Home &home, const JobFolder &job, const protocol::JobRequest &request, Journal &journal,
              ProcessMonitor &processMonitor, StepRunner &steps);
    Container(const Container &) = delete;
    ~Container();

    /// Runs the step "image". `auth` is a docker config.json, or empty to rely on the machine's own logins.
    Outcome provideImage(const std::string &auth);
    /// After provideImage(). From then on the shell's commands run inside. `paths` are those of the
    /// machine's, outside Sortie's folder, that the job needs.
    Outcome start(JobShell &shell, std::vector<std::string> paths);

private:
    Outcome pull(const Runtime &runtime, const std::string &auth);
    Result<protocol::ContainerFacts> launch(const Runtime &runtime, const ContainerSettings &settings);
    /// Takes what the runtime has printed. Returns false once it has ended.
    bool readOutput(int milliseconds);
    [[nodiscard]] Variables variablesForSteps(Variables ofImage) const;

    const Home &m_home;
    const JobFolder &m_job;
    const protocol::JobRequest &m_request;
    Journal &m_journal;
    ProcessMonitor &m_processMonitor;
    StepRunner &m_steps;
    std::optional<Runtime> m_runtime;
    Fd m_lifeline; ///< The container's standard input.
    Fd m_output;
    std::string m_printed;
};

/// The program and arguments that open a shell in the job's container; none unless that is running.
std::vector<std::string> containerShell(const JobFolder &job);

} // namespace sortie::agent
