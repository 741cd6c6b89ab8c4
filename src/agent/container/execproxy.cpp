#include "agent/container/execproxy.h"

#include "platform/localsocket.h"

namespace sortie::agent {

static std::string socketIn(const std::string &folder)
{
    return folder + "/door";
}

Result<Fd> listenAsExecProxy(const std::string &folder)
{
    return listenLocally(socketIn(folder));
}

Result<Fd> connectToExecProxy(const std::string &folder)
{
    return connectLocally(socketIn(folder));
}

} // namespace sortie::agent
