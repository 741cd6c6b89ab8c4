#include "protocol/service.h"

#include "platform/files.h"
#include "protocol/fields.h"
#include "protocol/pyproject.h"

namespace sortie::protocol {

// clang-format off
FIELDS(Package, name, version, installer, build, url, isPython)
MESSAGE(Origin, python, packages, commit, environmentText)
MESSAGE(OpenService, id)
MESSAGE(TunnelEndpoint, addresses, port, token)
MESSAGE(PortUser, deployment, version, since, isReady)
// clang-format on

std::string pinnedFile(const std::string &environmentFile, bool forCuda)
{
    const std::string folder = parentOf(environmentFile);
    return (folder.empty() ? "" : folder + "/") + (forCuda ? "sortie-cuda-" : "sortie-cpu-") +
           (isPyproject(environmentFile) ? "pyproject.txt" : std::string(fileNameOf(environmentFile)));
}

} // namespace sortie::protocol
