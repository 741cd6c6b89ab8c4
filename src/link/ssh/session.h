#pragma once

#include "link/pipe.h"
#include "link/ssh/endpoint.h"

#include <libssh/libssh.h>

namespace sortie::link {

struct KeyDeleter {
    void operator()(ssh_key key) const { ssh_key_free(key); }
};
using SshKey = std::unique_ptr<ssh_key_struct, KeyDeleter>;

/// A libssh session and the stream below it. One thread at a time may use it.
class SshSession {
public:
    explicit SshSession(std::unique_ptr<Pipe> transport);
    SshSession(const SshSession &) = delete;
    ~SshSession();

    /// Exchanges keys. `keyTypes` limits the kinds of host key; empty accepts all.
    Result<void> handshake(const SshEndpoint &endpoint, const QString &keyTypes);

    [[nodiscard]] ssh_session get() const { return m_session; }
    [[nodiscard]] int socket() const { return m_transport->m_socket.get(); }
    [[nodiscard]] Pipe &transport() const { return *m_transport; }
    [[nodiscard]] QString lastError() const;

private:
    std::unique_ptr<Pipe> m_transport;
    int m_lentSocket;
    ssh_session m_session;
};

Error noCommonAlgorithmError(const SshEndpoint &endpoint, const QString &detail);

} // namespace sortie::link
