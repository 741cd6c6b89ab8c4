#pragma once

#include "base/fd.h"

#include <memory>

struct ssl_st;

namespace sortie::net {

/// A blocking connection for line-based protocols, in the clear until startTls(). No call waits for long.
class Connection {
public:
    static Result<Connection> open(const std::string &host, int port);

    /// Checks the certificate against `host`, this machine's roots and `extraRoots`, which are PEM.
    Result<void> startTls(const std::string &host, const std::string &extraRoots);

    Result<void> write(std::string_view bytes);
    /// Without its line end.
    Result<std::string> readLine();

private:
    Connection(Fd socket, std::string host);
    [[nodiscard]] Error lost() const;

    Fd m_socket;
    std::string m_host;
    std::unique_ptr<ssl_st, void (*)(ssl_st *)> m_tls;
};

std::string base64(std::string_view bytes);

} // namespace sortie::net
