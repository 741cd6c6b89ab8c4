#pragma once

#include "platform/fd.h"

#include <memory>
#include <vector>

namespace sortie::link {

/// A byte stream to a command that runs somewhere. Destroying it closes the command's input.
class Pipe {
public:
    /// `socket` blocks, and is joined to the command's standard input and output.
    explicit Pipe(Fd socket) : m_socket(std::move(socket)) {}
    virtual ~Pipe() = default;

    /// Reads until `size` bytes have come or the stream ends, and returns how many came.
    Result<std::size_t> read(char *buffer, std::size_t size);
    Result<void> write(std::string_view bytes);
    /// Any thread may call it. Whoever is reading or writing returns at once.
    void close();
    /// A read then fails once nothing has come for so long.
    void setTimeout(std::chrono::seconds timeout);

    /// What the command has written to standard error.
    [[nodiscard]] virtual std::string errorOutput() const { return {}; }

private:
    friend class SshSession; // libssh works only on a socket.

    Fd m_socket;
};

/// Runs a command on this computer.
Result<std::unique_ptr<Pipe>> openProcessPipe(const std::vector<std::string> &arguments);

/// Connects to a server, which stands in for the command.
Result<std::unique_ptr<Pipe>> openTcpPipe(const std::string &host, int port, const std::stop_token &stop);

} // namespace sortie::link
