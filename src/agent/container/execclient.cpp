#include "agent/container/execproxy.h"
#include "agent/job/processtree.h"
#include "agent/machine/sockets.h"
#include "base/phrase.h"
#include "platform/process.h"
#include "protocol/codec.h"
#include "protocol/containers.h"

#include <array>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <unistd.h>

namespace sortie::agent {

namespace {

/// A terminal controls one session, which is to be the command's.
void giveUpTerminal()
{
    std::signal(SIGHUP, SIG_IGN);
    ::ioctl(STDIN_FILENO, TIOCNOTTY);
    std::signal(SIGHUP, SIG_DFL);
}

Result<Fd> send(const std::string &folder, const std::vector<std::string> &arguments)
{
    std::error_code ignored;
    const protocol::ContainerCommand command{arguments, currentVariables(),
                                             std::filesystem::current_path(ignored)};
    const Fd file = makeMemoryFile();
    SORTIE_TRY(writeAll(file.get(), toJson(command), "the command"));
    SORTIE_LET(connection, connectToExecProxy(folder));
    if (!sendWithDescriptors(connection.get(), std::string(1, '\0'),
                             {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO, file.get()}))
        return systemError(phrase("reach the job's container"));
    return std::move(connection);
}

/// Passes signals in until the command's exit code comes out. Nothing if the other side closes instead.
std::optional<int> relay(int connection, int signals)
{
    for (;;) {
        std::array<pollfd, 2> waiting{{{connection, POLLIN, 0}, {signals, POLLIN, 0}}};
        ::poll(waiting.data(), waiting.size(), -1);
        for (signalfd_siginfo signal{}; ::read(signals, &signal, sizeof signal) > 0;) {
            const auto number = char(signal.ssi_signo);
            ::send(connection, &number, 1, MSG_NOSIGNAL);
        }
        if (unsigned char code = 0; waiting[0].revents != 0)
            return ::read(connection, &code, 1) == 1 ? std::optional<int>(code) : std::nullopt;
    }
}

} // namespace

int enterContainer(const std::string &folder, const std::vector<std::string> &arguments)
{
    giveUpTerminal();
    const Fd signals = catchSignals({SIGHUP, SIGINT, SIGTERM, SIGUSR1, SIGUSR2});
    const Result<Fd> connection = send(folder, arguments);
    const std::optional<int> exitCode = connection ? relay(connection->get(), signals.get()) : std::nullopt;
    if (!exitCode) {
        std::fputs("The job's container has ended.\n", stderr);
        return 1;
    }
    // A child stands in for what the command has left running, so that the runner can end that later.
    if (::fork() == 0) {
        for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
            ::close(descriptor);
        relay(connection->get(), signals.get());
    }
    return *exitCode;
}

} // namespace sortie::agent
