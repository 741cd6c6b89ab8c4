#pragma once

#include "agent/machine/sockets.h"
#include "protocol/service.h"

namespace sortie::agent {

/// One runner's right to a deployment's port, and its passing to the runner of a newer version.
///
/// The claim is a Unix socket with an abstract name, which like a port belongs to the machine's network and
/// vanishes with its process. The holder passes on that socket and the listening one themselves, so the port
/// is never closed and connections that wait in its queue are kept.
class PortClaim {
public:
    PortClaim(int port, Reach reach, protocol::PortUser self);

    /// Takes the claim if it is free. It fails if the port can never be had: with Cancelled if a newer
    /// version has it.
    Result<void> ask() { return request(false); }
    /// Takes the claim, from an older version if need be.
    Result<void> take() { return request(true); }
    [[nodiscard]] bool isHeld() const { return bool(m_claim); }

    /// For the holder: the socket that it was passed, or else a new one.
    Result<int> listener();

    /// Deals with other runners that are asking. Call it often.
    void answer();
    /// The version that the port has passed to.
    [[nodiscard]] const std::optional<std::string> &successor() const { return m_successor; }
    /// Closes this process's sockets.
    void release();

private:
    Result<void> request(bool isReady);
    [[nodiscard]] Result<void> judge(const protocol::PortUser &holder) const;

    int m_port;
    Reach m_reach;
    protocol::PortUser m_self;
    Fd m_claim;
    Fd m_listener;
    std::optional<std::string> m_successor;
};

} // namespace sortie::agent
