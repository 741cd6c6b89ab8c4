#include "link/pipe.h"

#include "base/units.h"
#include "platform/process.h"
#include "platform/socket.h"
#include "platform/tcp.h"

#include <csignal>

namespace sortie::link {

namespace {

class ProcessPipe : public Pipe {
public:
    ProcessPipe(pid_t process, Fd socket, Fd errors)
        : Pipe(std::move(socket)), m_process(process), m_errors(std::move(errors))
    {
    }

    ~ProcessPipe() override
    {
        ::kill(-m_process, SIGKILL); // Jobs are in sessions of their own, out of this signal's reach.
        waitForExit(m_process);
    }

    [[nodiscard]] std::string errorOutput() const override
    {
        return readAt(m_errors.get(), 0, 64 * kibibyte).valueOr({});
    }

private:
    pid_t m_process;
    Fd m_errors;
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
    Fd errors = makeMemoryFile();
    const int far = sockets.far.get();
    SORTIE_LET(process, spawn({.arguments = arguments, .descriptors = {far, far, errors.get()}}));
    return std::unique_ptr<Pipe>(new ProcessPipe(process, std::move(sockets.near), std::move(errors)));
}

} // namespace sortie::link
