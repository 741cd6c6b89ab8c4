#include "agent/container/execproxy.h"
#include "base/phrase.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/un.h>

namespace sortie::agent {

namespace {

/// Through the folder's descriptor, since a socket's path may be only 107 bytes long.
Result<Fd> openProxySocket(const std::string &folder, int (*attach)(int, const sockaddr *, socklen_t))
{
    SORTIE_LET(place, openFile(folder, O_PATH | O_DIRECTORY));
    sockaddr_un address{AF_UNIX};
    ("/proc/self/fd/" + std::to_string(place.get()) + "/door")
        .copy(address.sun_path, sizeof address.sun_path - 1);
    Fd socket(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
    if (!socket || attach(socket.get(), reinterpret_cast<const sockaddr *>(&address), sizeof address) != 0)
        return systemError(phrase("reach the job's container"));
    return socket;
}

} // namespace

Result<Fd> listenAsExecProxy(const std::string &folder)
{
    SORTIE_LET(socket, openProxySocket(folder, ::bind));
    if (::listen(socket.get(), SOMAXCONN) != 0)
        return systemError(phrase("listen in %1", folder));
    return std::move(socket);
}

Result<Fd> connectToExecProxy(const std::string &folder)
{
    return openProxySocket(folder, ::connect);
}

} // namespace sortie::agent
