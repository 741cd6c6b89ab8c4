#include "agent/machine/sockets.h"

#include "platform/tcp.h"

#include <netinet/in.h>

namespace sortie::agent {

Result<Fd> listenOn(int port, Reach reach)
{
    Fd socket(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
    const int on = 1;
    ::setsockopt(socket.get(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    const sockaddr_in address{AF_INET,
                              htons(std::uint16_t(port)),
                              {htonl(reach == Reach::Loopback ? INADDR_LOOPBACK : INADDR_ANY)}};
    if (::bind(socket.get(), reinterpret_cast<const sockaddr *>(&address), sizeof address) == 0 &&
        ::listen(socket.get(), SOMAXCONN) == 0)
        return socket;
    const std::string number = std::to_string(port);
    if (errno == EADDRINUSE)
        return Error{ErrorCode::Busy, "Another program on the machine is using port " + number +
                                          ". Stop it, or deploy on another port."};
    if (errno == EACCES)
        return Error{ErrorCode::Denied,
                     "Only root may listen on port " + number + ". Deploy on one above 1023."};
    return systemError("listen on port " + number);
}

int portOf(const Fd &listener)
{
    sockaddr_in address{};
    socklen_t size = sizeof address;
    ::getsockname(listener.get(), reinterpret_cast<sockaddr *>(&address), &size);
    return ntohs(address.sin_port);
}

Result<Fd> connectLoopback(int port)
{
    Result<Fd> socket = connectTcp("127.0.0.1", port);
    return socket ? std::move(socket) : connectTcp("::1", port);
}

void limitWaits(const Fd &socket, int seconds)
{
    const timeval limit{seconds, 0};
    for (const int option : {SO_RCVTIMEO, SO_SNDTIMEO})
        ::setsockopt(socket.get(), SOL_SOCKET, option, &limit, sizeof limit);
}

} // namespace sortie::agent
