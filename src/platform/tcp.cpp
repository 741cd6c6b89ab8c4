#include "platform/tcp.h"
#include "base/phrase.h"
#include "platform/socket.h"

#include <fcntl.h>
#include <memory>
#include <netdb.h>
#include <poll.h>

namespace sortie {

namespace {

/// 0, or the errno of the failure.
int connectSocket(int socket, const addrinfo &address, const std::stop_token &stop)
{
    if (::connect(socket, address.ai_addr, address.ai_addrlen) != 0 && errno != EINPROGRESS)
        return errno;
    pollfd waiting{socket, POLLOUT, 0};
    for (int tenths = 0; ::poll(&waiting, 1, 100) <= 0; ++tenths) {
        if (tenths >= 150 || stop.stop_requested())
            return ETIMEDOUT;
    }
    int failure = 0;
    socklen_t size = sizeof failure;
    ::getsockopt(socket, SOL_SOCKET, SO_ERROR, &failure, &size);
    return failure;
}

Message explain(int failure, const std::string &port)
{
    if (failure == 0)
        return phrase("no machine has that name. Check its spelling, and the network or VPN.");
    if (failure == ECONNREFUSED)
        return phrase("it refused the connection on port %1. Check the port, and that its server is running.",
                      port);
    if (failure == ETIMEDOUT)
        return phrase("no answer on port %1. Check that it is on, and that no firewall or missing VPN is "
                      "in the way.",
                      port);
    return phrase("there is no route to it. Check the address, and the network or VPN.");
}

} // namespace

Error connectError(const std::string &host, const std::string &port, int failure)
{
    return {ErrorCode::Unreachable, phrase("Cannot reach %1: %L2", host, explain(failure, port))};
}

Result<Fd> connectTcp(const std::string &host, int port, const std::stop_token &stop)
{
    const addrinfo hints{.ai_socktype = SOCK_STREAM};
    addrinfo *first = nullptr;
    if (::getaddrinfo(host.c_str(), std::to_string(port).c_str(), &hints, &first) != 0)
        return connectError(host, std::to_string(port), 0);
    const std::unique_ptr<addrinfo, void (*)(addrinfo *)> addresses(first, ::freeaddrinfo);

    int failure = ENETUNREACH;
    for (const addrinfo *address = first; address; address = address->ai_next) {
        Fd socket(::socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
        failure = socket ? connectSocket(socket.get(), *address, stop) : failure;
        if (!socket || failure != 0)
            continue;
        sendWithoutDelay(socket);
        ::fcntl(socket.get(), F_SETFL, 0);
        return socket;
    }
    return connectError(host, std::to_string(port), failure);
}

} // namespace sortie
