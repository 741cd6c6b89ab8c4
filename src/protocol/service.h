#pragma once

#include "protocol/streams.h"

/// What client and agent share about model versions and the services that run them.
namespace sortie::protocol {

struct Package {
    std::string name;
    std::string version;
    std::string installer; ///< "conda" or "pip".
    std::string build;     ///< Conda's build string.
    std::string url;       ///< Where pip took it from, if not from an index.
    bool isPython = true;  ///< False for a conda package that is a native library or a tool.

    bool operator==(const Package &) const = default;
};

/// What a job ran with, as its agent found it after the last step.
struct Origin {
    std::string python; ///< Its version.
    std::vector<Package> packages;
    std::string commit;          ///< Of a cloned project.
    std::string environmentText; ///< The environment file of a cloned project, which no client has.
};

/// Holds an Origin. It lies beside a job's outputs without being one, and in a service's workspace.
inline constexpr const char *originFile = ".sortie-origin.json";

/// In a request, the weights' path in the workspace. The service gets it as an absolute one.
inline constexpr const char *modelVariable = "SORTIE_MODEL";
/// The version's name, such as "shapes:3".
inline constexpr const char *versionVariable = "SORTIE_MODEL_VERSION";
/// "cpu" or "gpu". Where a request has none, the agent takes the GPU of a rented machine, else the CPU.
inline constexpr const char *deviceVariable = "SORTIE_DEVICE";
/// The versions that pip keeps to in a service's setup step, where the spec names no environment.
inline constexpr const char *constraintsFile = ".sortie-constraints.txt";

/// The file beside `environmentFile` that asks for a version's packages in their CPU or CUDA build.
std::string pinnedFile(const std::string &environmentFile, bool forCuda);

/// Connects to a job's service, once that has been healthy and for as long as the job runs.
struct OpenService {
    static constexpr const char *kind = "open-service";
    using Reply = StreamId;
    std::string id;
};

/// How `sortie-agent serve` reaches a service, which under a scheduler runs on another machine.
struct TunnelEndpoint {
    std::vector<std::string> addresses;
    int port = 0;
    std::string token; ///< If there is one, it is sent first and answered with one byte.
};

/// What two runners tell each other about the port that both want.
struct PortUser {
    std::string deployment;
    std::string version;
    double since = 0; ///< When its job started: a port only ever passes to a newer job.
    bool isReady = false;
};

} // namespace sortie::protocol
