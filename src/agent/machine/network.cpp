#include "agent/machine/network.h"

#include <algorithm>
#include <arpa/inet.h>
#include <array>
#include <ifaddrs.h>
#include <memory>
#include <net/if.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <unistd.h>

namespace sortie::agent {

namespace {

// NOLINTBEGIN(cppcoreguidelines-pro-type-reinterpret-cast)
std::string textOf(const sockaddr *address)
{
    std::array<char, INET_ADDRSTRLEN> text{};
    ::inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in *>(address)->sin_addr, text.data(), text.size());
    return text.data();
}

std::string endOf(const Fd &socket, decltype(::getsockname) *ask)
{
    sockaddr_in address{};
    socklen_t size = sizeof address;
    auto *generic = reinterpret_cast<sockaddr *>(&address);
    ask(socket.get(), generic, &size);
    return textOf(generic);
}
// NOLINTEND(cppcoreguidelines-pro-type-reinterpret-cast)

void setOption(const Fd &socket, int level, int name, int value)
{
    ::setsockopt(socket.get(), level, name, &value, sizeof value);
}

/// Bridges for containers lead nowhere, and a VPN is slower than the wire beside it.
int remoteness(const Interface &interface)
{
    if (interface.address.starts_with("127."))
        return 2;
    constexpr std::array sideWays{"docker",  "br-",    "virbr", "lxc", "lxd", "cni",
                                  "flannel", "podman", "tun",   "wg",  "zt",  "tailscale"};
    return std::ranges::any_of(sideWays, [&](const char *start) { return interface.name.starts_with(start); })
               ? 1
               : 0;
}

} // namespace

std::string hostName()
{
    std::array<char, 256> name{};
    ::gethostname(name.data(), name.size() - 1);
    return name.data();
}

std::vector<Interface> interfaces()
{
    ifaddrs *first = nullptr;
    if (::getifaddrs(&first) != 0)
        return {};
    const std::unique_ptr<ifaddrs, void (*)(ifaddrs *)> owner(first, ::freeifaddrs);
    std::vector<Interface> found;
    for (const ifaddrs *each = first; each; each = each->ifa_next) {
        if (each->ifa_addr && each->ifa_addr->sa_family == AF_INET && (each->ifa_flags & IFF_UP) != 0)
            found.push_back({each->ifa_name, textOf(each->ifa_addr)});
    }
    std::ranges::stable_sort(found, {}, remoteness);
    return found;
}

std::vector<std::string> ownAddresses()
{
    std::vector<std::string> addresses;
    for (const Interface &interface : interfaces()) {
        if (!interface.address.starts_with("127."))
            addresses.push_back(interface.address);
    }
    return addresses;
}

std::string interfaceWith(const std::string &address)
{
    const std::vector<Interface> all = interfaces();
    const auto found = std::ranges::find(all, address, &Interface::address);
    return found == all.end() ? "" : found->name;
}

Fd acceptFrom(const Fd &listener)
{
    return Fd(::accept4(listener.get(), nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK));
}

Fd dial(const std::string &host, int port)
{
    const addrinfo hints{.ai_family = AF_INET, .ai_socktype = SOCK_STREAM};
    addrinfo *first = nullptr;
    if (::getaddrinfo(host.c_str(), std::to_string(port).c_str(), &hints, &first) != 0)
        return {};
    const std::unique_ptr<addrinfo, void (*)(addrinfo *)> owner(first, ::freeaddrinfo);
    Fd socket(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
    if (::connect(socket.get(), first->ai_addr, first->ai_addrlen) != 0 && errno != EINPROGRESS)
        return {};
    return socket;
}

bool isReachable(const std::string &host, int port, double seconds)
{
    const Fd socket = dial(host, port);
    pollfd waiting{socket.get(), POLLOUT, 0};
    return socket && ::poll(&waiting, 1, int(seconds * 1000)) > 0 && waiting.revents == POLLOUT;
}

std::string localAddress(const Fd &socket)
{
    return endOf(socket, ::getsockname);
}

std::string remoteAddress(const Fd &socket)
{
    return endOf(socket, ::getpeername);
}

void breakWhenSilent(const Fd &socket, double seconds)
{
    const int interval = std::max(1, int(seconds / 10));
    setOption(socket, SOL_SOCKET, SO_KEEPALIVE, 1);
    setOption(socket, IPPROTO_TCP, TCP_KEEPIDLE, interval);
    setOption(socket, IPPROTO_TCP, TCP_KEEPINTVL, interval);
    setOption(socket, IPPROTO_TCP, TCP_KEEPCNT, int(seconds) / interval);
    setOption(socket, IPPROTO_TCP, TCP_USER_TIMEOUT, int(seconds * 1000));
    setOption(socket, IPPROTO_TCP, TCP_NODELAY, 1);
}

void waitForAny(const std::vector<int> &sockets, double seconds)
{
    std::vector<pollfd> waiting;
    waiting.reserve(sockets.size());
    for (const int socket : sockets)
        waiting.push_back({socket, POLLIN, 0});
    ::poll(waiting.data(), waiting.size(), std::max(0, int(seconds * 1000)));
}

} // namespace sortie::agent
