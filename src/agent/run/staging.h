#pragma once

#include "agent/container/container.h"
#include "agent/job/loginnode.h"
#include "agent/machine/gpuqueue.h"
#include "agent/machine/nvidiasmi.h"
#include "agent/run/preparer.h"
#include "agent/steps/jobshell.h"
#include "agent/storage/room.h"

namespace sortie::agent {

class Rank;

/// StartJob::credentials. They never become the job's variables.
using Credentials = std::map<std::string, std::string>;

/// Gets a job what it runs with (workspace, inputs, environment, GPUs, prepared data) and holds it until
/// destroyed.
class Staging {
public:
    Staging(const Home &home, const JobFolder &job, const protocol::JobRequest &request,
            const Credentials &credentials, Journal &journal, ProcessMonitor &processMonitor,
            StepRunner &steps);

    Outcome stage(Telemetry &telemetry, Rank &rank);
    /// After stage() has succeeded.
    JobShell &shell() { return *m_shell; }

    JobData &data() { return *m_data; }

    /// Runs a step whose result serves later jobs too, unless an earlier one made the same.
    Outcome prepare(const protocol::StepRequest &step);

private:
    /// A job may start before its login node has fetched all, as one with a --begin of its own does.
    Outcome awaitLoginNode();
    Result<void> fillWorkspace();
    Outcome cloneRepository();
    Outcome pullImage();
    Result<void> addInputs();
    Outcome provideEnvironment();
    Outcome buildEnvironment(const protocol::EnvironmentRequest &environment);
    /// Has it build the environment of `key`, if it will. `driver` is empty where that does not count.
    void askLoginNode(const protocol::EnvironmentRequest &environment, const std::string &key,
                      const std::optional<DriverVersions> &driver);
    Outcome startContainer();
    /// Before the downloads, which may take long and be paid for.
    Outcome checkGpus();
    /// Those that the job may take. It fails where they are fewer than the job requires.
    [[nodiscard]] Result<std::vector<protocol::Gpu>>
    usableGpus(const Result<std::vector<protocol::Gpu>> &all) const;
    Outcome reserveGpus(Telemetry &telemetry);
    Result<void> keepOnGpus(const std::vector<protocol::Gpu> &own, std::vector<protocol::Gpu> all);
    void showWaiting(const Reason &reason, const Message &message);

    /// Waits for another job that holds it, and shows `message` meanwhile.
    Result<Fd> waitForLock(const std::string &path, const Message &message);
    /// The same, for as long as the attempt fails with Busy.
    Result<Fd> waitFor(const std::function<Result<Fd>()> &attempt, const Message &message);
    /// An interruption, if there was one, is the real cause of a failure.
    Outcome outcomeOf(const Result<void> &result);

    const Home &m_home;
    const JobFolder &m_job;
    const protocol::JobRequest &m_request;
    const Credentials &m_credentials;
    Journal &m_journal;
    ProcessMonitor &m_processMonitor;
    StepRunner &m_steps;
    Room m_room{m_home, Workspace::dropIfIdle, m_request.id};
    LoginNode m_login{m_home, m_request};
    protocol::JobRequest m_withOtherRuntime;
    std::optional<Workspace> m_workspace;
    InputFetcher m_fetcher{m_home, transferSettingsOf(m_request, m_credentials), m_journal, m_processMonitor,
                           [this](std::uint64_t bytes) {
                               m_workspace->layers().dropAllBut({});
                               m_room.make(bytes);
                           }};
    std::optional<JobData> m_data;
    std::optional<Preparer> m_preparer;
    bool m_cameWithPreparedData = false;
    std::vector<Fd> m_mountLocks;
    std::optional<JobShell> m_shell;
    std::optional<GpuQueue> m_gpus;
    std::optional<Container> m_container; ///< Last, so that it has ended before its GPUs are given up.
};

} // namespace sortie::agent
