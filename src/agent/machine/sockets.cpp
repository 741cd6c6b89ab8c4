#include "agent/machine/sockets.h"

#include "platform/tcp.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <netinet/in.h>
#include <sys/socket.h>

namespace sortie::agent {

namespace {

struct Packet {
    iovec text;
    alignas(cmsghdr) std::array<char, CMSG_SPACE(4 * sizeof(int))> control{};
    msghdr header{nullptr, 0, &text, 1, control.data(), control.size(), 0};
};

} // namespace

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

bool sendWithDescriptors(int socket, std::string bytes, const std::vector<int> &descriptors)
{
    Packet packet{{bytes.data(), bytes.size()}};
    const std::size_t size = descriptors.size() * sizeof(int);
    if (size > 0) {
        cmsghdr *rights = CMSG_FIRSTHDR(&packet.header);
        rights->cmsg_len = CMSG_LEN(size);
        rights->cmsg_level = SOL_SOCKET;
        rights->cmsg_type = SCM_RIGHTS;
        std::memcpy(CMSG_DATA(rights), descriptors.data(), size);
    }
    packet.header.msg_controllen = size > 0 ? CMSG_SPACE(size) : 0;
    return ::sendmsg(socket, &packet.header, MSG_NOSIGNAL) > 0;
}

std::vector<Fd> receiveWithDescriptors(int socket, std::string &bytes)
{
    Packet packet{{bytes.data(), bytes.size()}};
    bytes.resize(std::max<ssize_t>(0, ::recvmsg(socket, &packet.header, MSG_CMSG_CLOEXEC)));
    const cmsghdr *rights = CMSG_FIRSTHDR(&packet.header);
    if (!rights || rights->cmsg_type != SCM_RIGHTS)
        return {};
    const auto *numbers = reinterpret_cast<const int *>(CMSG_DATA(rights));
    const std::size_t count = (rights->cmsg_len - CMSG_LEN(0)) / sizeof(int);
    return std::vector<Fd>(numbers, numbers + count);
}

} // namespace sortie::agent
