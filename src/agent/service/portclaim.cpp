#include "agent/service/portclaim.h"

#include "platform/socket.h"
#include "protocol/codec.h"

#include <algorithm>
#include <array>
#include <sys/socket.h>
#include <sys/un.h>
#include <thread>
#include <unistd.h>

namespace sortie::agent {

using namespace protocol;

namespace {

/// `act` is bind or connect. The socket is empty if that fails.
Fd claimSocket(int port, int flags, int (*act)(int, const sockaddr *, socklen_t))
{
    const std::string name = "sortie-service-" + std::to_string(port);
    sockaddr_un address{AF_UNIX};
    name.copy(address.sun_path + 1, name.size());
    Fd socket(::socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC | flags, 0));
    const auto size = socklen_t(offsetof(sockaddr_un, sun_path) + 1 + name.size());
    return act(socket.get(), reinterpret_cast<const sockaddr *>(&address), size) == 0 ? std::move(socket)
                                                                                      : Fd();
}

/// An abstract name has no permissions, so each side checks the other.
bool isSameUser(const Fd &socket)
{
    ucred peer{};
    socklen_t size = sizeof peer;
    return ::getsockopt(socket.get(), SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == ::geteuid();
}

bool send(const Fd &socket, const PortUser &user, const std::vector<int> &descriptors = {})
{
    return sendWithDescriptors(socket.get(), toJson(user), descriptors);
}

Result<PortUser> receive(const Fd &socket, std::array<Fd, 2> &descriptors)
{
    std::string json(16 * kibibyte, '\0');
    std::vector<Fd> passed = receiveWithDescriptors(socket.get(), json);
    passed.resize(descriptors.size());
    std::ranges::move(passed, descriptors.begin());
    return fromJson<PortUser>(json);
}

} // namespace

PortClaim::PortClaim(int port, Reach reach, PortUser self)
    : m_port(port), m_reach(reach), m_self(std::move(self))
{
}

Result<void> PortClaim::judge(const PortUser &holder) const
{
    if (holder.deployment != m_self.deployment)
        return Error{ErrorCode::Busy, "The deployment " + holder.deployment + " has port " +
                                          std::to_string(m_port) +
                                          " on this machine. Stop it, or deploy on another port."};
    if (holder.since > m_self.since)
        return Error{ErrorCode::Cancelled, holder.version + " was deployed later, and serves in its place."};
    return {};
}

Result<void> PortClaim::request(bool isReady)
{
    m_self.isReady = isReady;
    // The holder may end, or pass the claim to a third, in the middle of this.
    for (int attempt = 0; attempt < 5 && !m_claim; ++attempt) {
        std::this_thread::sleep_for(std::chrono::milliseconds(100 * attempt));
        if (Fd claim = claimSocket(m_port, SOCK_NONBLOCK, ::bind); claim && ::listen(claim.get(), 16) == 0) {
            m_claim = std::move(claim);
            return {};
        }
        const Fd peer = claimSocket(m_port, 0, ::connect);
        if (!peer || !isSameUser(peer))
            continue;
        limitWaits(peer, 60);
        std::array<Fd, 2> passed;
        const Result<PortUser> holder = send(peer, m_self) ? receive(peer, passed) : Error{};
        if (holder && !passed[0])
            return judge(*holder);
        m_claim = std::move(passed[0]);
        m_listener = std::move(passed[1]);
    }
    if (m_claim)
        return {};
    return Error{ErrorCode::Busy, "Another user's deployment has port " + std::to_string(m_port) +
                                      " on this machine. Deploy on another port."};
}

Result<int> PortClaim::listener()
{
    if (!m_listener) {
        SORTIE_LET(made, listenOn(m_port, m_reach));
        m_listener = std::move(made);
    }
    return m_listener.get();
}

void PortClaim::answer()
{
    while (m_claim && !m_successor) {
        const Fd peer = acceptConnection(m_claim);
        if (!peer)
            return;
        limitWaits(peer, 5);
        std::array<Fd, 2> unused;
        const Result<PortUser> other = isSameUser(peer) ? receive(peer, unused) : Error{};
        if (!other)
            continue;
        const bool yields =
            other->isReady && other->deployment == m_self.deployment && other->since >= m_self.since;
        std::vector<int> sockets;
        for (const Fd *socket : {&m_claim, &m_listener}) {
            if (yields && *socket)
                sockets.push_back(socket->get());
        }
        if (send(peer, m_self, sockets) && yields)
            m_successor = other->version;
    }
}

void PortClaim::release()
{
    m_listener.close();
    m_claim.close();
}

} // namespace sortie::agent
