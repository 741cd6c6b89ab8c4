#pragma once

#include "platform/fd.h"
#include "protocol/nodemessage.h"

namespace sortie::agent {

/// A connection to another node's agent.
class Peer {
public:
    Peer() = default;
    explicit Peer(Fd socket) : m_socket(std::move(socket)) {}

    [[nodiscard]] const Fd &socket() const { return m_socket; }
    [[nodiscard]] bool isOpen() const { return bool(m_socket); }
    /// It was closed from the other side, not broken on the way.
    [[nodiscard]] bool hungUp() const { return m_hungUp; }

    /// A failure shows at the next receive().
    void send(const protocol::NodeMessage &message) const;
    /// The next message, if it has come. Anything else than a message closes the connection.
    std::optional<protocol::NodeMessage> receive();
    void close() { m_socket.close(); }

private:
    Fd m_socket;
    std::string m_received;
    bool m_hungUp = false;
};

} // namespace sortie::agent
