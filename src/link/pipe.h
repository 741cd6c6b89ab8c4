#pragma once

#include "platform/fd.h"

#include <memory>
#include <vector>

namespace sortie::link {

/// A byte stream to a command that runs somewhere. Destroying it closes the command's input.
class Pipe {
public:
    virtual ~Pipe() = default;

    /// A blocking socket, joined to the command's standard input and output.
    [[nodiscard]] virtual int socket() const = 0;
    /// What the command has written to standard error.
    [[nodiscard]] virtual std::string errorOutput() const = 0;
};

/// Runs a command on this computer.
Result<std::unique_ptr<Pipe>> openProcessPipe(const std::vector<std::string> &arguments);

/// Connects to a server, which stands in for the command.
Result<std::unique_ptr<Pipe>> openTcpPipe(const std::string &host, int port, const std::stop_token &stop);

} // namespace sortie::link
