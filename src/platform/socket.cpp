#include "platform/socket.h"

#include <sys/socket.h>

namespace sortie {

Fd acceptConnection(const Fd &listener)
{
    return Fd(::accept4(listener.get(), nullptr, nullptr, SOCK_CLOEXEC));
}

void shutDown(const Fd &socket)
{
    ::shutdown(socket.get(), SHUT_RDWR);
}

void setReadTimeout(const Fd &socket, std::chrono::seconds timeout)
{
    const timeval silence{timeout.count(), 0};
    ::setsockopt(socket.get(), SOL_SOCKET, SO_RCVTIMEO, &silence, sizeof silence);
}

} // namespace sortie
