#pragma once

#include "agent/container/runtime.h"
#include "agent/data/inputfetcher.h"
#include "agent/job/loginnode.h"
#include "agent/machine/nvidiasmi.h"
#include "agent/run/bench.h"
#include "agent/steps/jobshell.h"

/// What the login node fetches for a Slurm job. It compiles nothing, and runs none of the job's steps.
namespace sortie::agent {

/// The nodes that a job asks for, as far as their drivers may differ. Slurm cannot tell a node's driver, so
/// the last one that was met there is remembered.
struct NodeClass {
    std::string name; ///< It starts with "gpu" if the job asks for one.

    /// Nothing where there is no telling. A wrong guess costs only time: see keyForCuda().
    [[nodiscard]] std::optional<DriverVersions> likelyDriver(const Home &home) const;
    void rememberDriver(const Home &home, const DriverVersions &driver) const;
};

/// Docker and Podman keep images on each node. This is a runtime whose images are files in the shared folder.
std::optional<Runtime> runtimeWithFiles(const Home &home, const protocol::JobRequest &request);
protocol::JobRequest withRuntime(protocol::JobRequest request, const Runtime &runtime);

/// Whether the job's requirements are added to its image, for each job anew.
bool addsToImage(const protocol::JobRequest &request, const protocol::EnvironmentRequest &environment);
/// Where the login node keeps the wheels for that. `key` is an environmentKey().
std::string wheelsFor(const Home &home, const protocol::JobRequest &request, const std::string &key);

/// Builds `base` with `builder`, as it would come out on a node with that driver. One that needs a compiler
/// is left to the node, with its packages in the cache.
Outcome buildOnLoginNode(Bench &bench, const Home &home, const BaseEnvironment &base, const std::string &kind,
                         const DriverVersions &driver, const JobFolder &scripts,
                         const std::function<Result<ProcessSpec>()> &builder);

class Prefetch {
public:
    /// `key` is the environmentKey() that the client found; it may be empty.
    Prefetch(const Home &home, const protocol::StartJob &start, std::string key, NodeClass nodes);

    /// Whether the folder may lack anything. It asks no server.
    [[nodiscard]] bool isNeeded() const;
    /// Each failure becomes a warning in the bench's status. The inputs stay in the cache while this lives.
    void run(Bench &bench);
    /// Whether a build of that environment has failed here.
    [[nodiscard]] bool hasFailed(const std::string &key) const { return key == m_failedKey; }

private:
    [[nodiscard]] std::vector<protocol::InputRequest> remoteInputs() const;
    [[nodiscard]] bool lacksEnvironment(const std::string &key) const;
    [[nodiscard]] bool lacksPython() const;
    Outcome fetchRepository(Bench &bench) const;
    Outcome fetchInputs(Bench &bench);
    Outcome fetchEnvironment(Bench &bench, const std::optional<Runtime> &runtime);
    Outcome fetchPython(Bench &bench) const;
    Outcome fillWorkspace(Bench &bench, const JobShell &shell) const;

    const Home &m_home;
    const protocol::StartJob &m_start;
    const protocol::JobRequest &m_request;
    LoginNode m_login;
    std::string m_key;
    NodeClass m_nodes;
    std::string m_workspace;
    std::string m_failedKey;
    std::deque<CachedCopy> m_inputs;
};

} // namespace sortie::agent
