#include "link/pipe.h"

#include "base/units.h"
#include "platform/platform.h"
#include "platform/process.h"
#include "platform/tcp.h"

#include <csignal>

namespace sortie::link {

namespace {

class ProcessPipe : public Pipe {
public:
    ProcessPipe(pid_t process, Fd socket, Fd errors)
        : m_process(process), m_socket(std::move(socket)), m_errors(std::move(errors))
    {
    }

    ~ProcessPipe() override
    {
        ::kill(-m_process, SIGKILL); // Jobs are in sessions of their own, out of this signal's reach.
        waitForExit(m_process);
    }

    [[nodiscard]] int socket() const override { return m_socket.get(); }
    [[nodiscard]] std::string errorOutput() const override
    {
        return readAt(m_errors.get(), 0, 64 * kibibyte).valueOr({});
    }

private:
    pid_t m_process;
    Fd m_socket;
    Fd m_errors;
};

class TcpPipe : public Pipe {
public:
    explicit TcpPipe(Fd socket) : m_socket(std::move(socket)) {}
    [[nodiscard]] int socket() const override { return m_socket.get(); }
    [[nodiscard]] std::string errorOutput() const override { return {}; }

private:
    Fd m_socket;
};

} // namespace

Result<std::unique_ptr<Pipe>> openTcpPipe(const std::string &host, int port, const std::stop_token &stop)
{
    SORTIE_LET(socket, connectTcp(host, port, stop));
    return std::unique_ptr<Pipe>(new TcpPipe(std::move(socket)));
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
