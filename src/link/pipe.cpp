#include "link/pipe.h"

#include "platform/childprocess.h"
#include "platform/socket.h"
#include "platform/tcp.h"

namespace sortie::link {

namespace {

/// Jobs are in sessions of their own, and so outlive it.
struct ProcessPipe : Pipe {
    using Pipe::Pipe;
    [[nodiscard]] std::string errorOutput() const override { return process.errorOutput(); }

    ChildProcess process;
};

} // namespace

Result<std::size_t> Pipe::read(char *buffer, std::size_t size)
{
    return readFully(m_socket.get(), buffer, size);
}

Result<void> Pipe::write(std::string_view bytes)
{
    return writeAll(m_socket.get(), bytes, "to the machine");
}

void Pipe::close()
{
    shutDown(m_socket);
}

void Pipe::setTimeout(std::chrono::seconds timeout)
{
    setReadTimeout(m_socket, timeout);
}

Result<std::unique_ptr<Pipe>> openTcpPipe(const std::string &host, int port, const std::stop_token &stop)
{
    SORTIE_LET(socket, connectTcp(host, port, stop));
    return std::make_unique<Pipe>(std::move(socket));
}

Result<std::unique_ptr<Pipe>> openProcessPipe(const std::vector<std::string> &arguments)
{
    SORTIE_LET(sockets, makeSocketPair());
    auto pipe = std::make_unique<ProcessPipe>(std::move(sockets.near));
    SORTIE_TRY(pipe->process.start({arguments}, sockets.far.get(), sockets.far.get()));
    return std::unique_ptr<Pipe>(std::move(pipe));
}

} // namespace sortie::link
