#pragma once

#include "base/message.h"
#include "protocol/messages.h"

/// For jobs that run in a container, and for private images and repositories.
namespace sortie::protocol {

// Keys of StartJob::credentials.
inline constexpr const char *registryAuthKey = "registry.auth"; ///< The whole of a docker config.json.
inline constexpr const char *gitOriginKey = "git.origin";       ///< "https://HOST[:PORT]".
inline constexpr const char *gitUserKey = "git.user";
inline constexpr const char *gitPasswordKey = "git.password";

/// A variable, of the spec or of the login shell, that says which runtime to use where there are several.
inline constexpr const char *runtimeVariable = "SORTIE_CONTAINER_RUNTIME";
/// Holds environment.image, also where the machine itself is that container.
inline constexpr const char *imageVariable = "SORTIE_IMAGE";

struct ContainerSupport {
    std::string runtime; ///< Empty if the machine has none that works.
    Message problem;     ///< Why not, or why a container would not get the GPUs.
    bool hasImage = false;
};

struct CheckContainers {
    static constexpr const char *kind = "check-containers";
    using Reply = ContainerSupport;
    std::string image;
    std::string wantedRuntime;
    bool isRented = false;
};

// Between the agent on a machine and its copy in a container.

struct ContainerFacts {
    std::map<std::string, std::string> variables;
    std::string shell;
    std::string python;
    std::string conda;
};

struct ContainerCommand {
    std::vector<std::string> arguments;
    std::map<std::string, std::string> variables; ///< On top of the image's.
    std::string folder;
};

} // namespace sortie::protocol
