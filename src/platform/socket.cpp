#include "platform/socket.h"

#include "base/phrase.h"

#include <arpa/inet.h>
#include <array>
#include <memory>
#include <netdb.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

namespace sortie {

int openSocket(int family, int type, int protocol)
{
    return ::socket(family, type | SOCK_CLOEXEC, protocol);
}

static Result<ListeningSocket> described(Fd socket)
{
    sockaddr_storage storage{};
    auto *address = reinterpret_cast<sockaddr *>(&storage);
    socklen_t size = sizeof storage;
    std::array<char, NI_MAXHOST> host{};
    std::array<char, NI_MAXSERV> port{};
    if (::getsockname(socket.get(), address, &size) != 0 ||
        ::getnameinfo(address, size, host.data(), host.size(), port.data(), port.size(),
                      NI_NUMERICHOST | NI_NUMERICSERV) != 0)
        return systemError(phrase("find the server's address"));
    return ListeningSocket{std::move(socket), host.data(), std::stoi(port.data())};
}

Result<ListeningSocket> listenTcp(const std::string &host, int port)
{
    // "localhost" may give ::1 first, where clients that try only 127.0.0.1 would find nothing.
    const addrinfo wanted{.ai_flags = AI_NUMERICSERV,
                          .ai_family = host == "localhost" ? AF_INET : AF_UNSPEC,
                          .ai_socktype = SOCK_STREAM};
    addrinfo *found = nullptr;
    if (::getaddrinfo(host.c_str(), std::to_string(port).c_str(), &wanted, &found) != 0)
        return Error{ErrorCode::BadInput,
                     phrase("\"%1\" is not an address. Give one of this computer's, such as 127.0.0.1, or "
                            "0.0.0.0 for all of them.",
                            host)};
    const std::unique_ptr<addrinfo, void (*)(addrinfo *)> owner(found, ::freeaddrinfo);

    Fd socket(openSocket(found->ai_family, SOCK_STREAM, 0));
    const int yes = 1; // So that whoever listens again gets the same port.
    if (socket && ::setsockopt(socket.get(), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) == 0 &&
        ::bind(socket.get(), found->ai_addr, found->ai_addrlen) == 0 &&
        ::listen(socket.get(), SOMAXCONN) == 0)
        return described(std::move(socket));
    if (errno == EADDRINUSE)
        return Error{ErrorCode::Busy,
                     phrase("Port %1 is in use. Choose another, or 0 for any free one.", port)};
    if (errno == EADDRNOTAVAIL)
        return Error{ErrorCode::BadInput,
                     phrase("%1 is not an address of this computer. 0.0.0.0 stands for all of them.", host)};
    return systemError(phrase("listen on port %1", port));
}

bool isLoopbackAddress(const std::string &text)
{
    in_addr address{};
    return text == "::1" ||
           (::inet_pton(AF_INET, text.c_str(), &address) == 1 && ntohl(address.s_addr) >> 24 == 127);
}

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

void shutDownWriting(int socket)
{
    ::shutdown(socket, SHUT_WR);
}

void sendWithoutDelay(const Fd &socket)
{
    const int yes = 1;
    ::setsockopt(socket.get(), IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
}

bool waitForEither(SocketWait &one, SocketWait &other)
{
    const auto question = [](const SocketWait &wait) {
        return pollfd{wait.socket, short((wait.forReading ? POLLIN : 0) | (wait.forWriting ? POLLOUT : 0)),
                      0};
    };
    std::array waiting{question(one), question(other)};
    if (::poll(waiting.data(), waiting.size(), -1) < 0)
        return errno == EINTR;
    for (const auto &[wait, events] :
         {std::pair(&one, waiting[0].revents), std::pair(&other, waiting[1].revents)}) {
        wait->isReadable = (events & POLLIN) != 0;
        wait->hasEnded = (events & POLLHUP) != 0;
    }
    return true;
}

} // namespace sortie
