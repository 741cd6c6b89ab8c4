#include "agent/container/execproxy.h"
#include "agent/job/processtree.h"
#include "agent/machine/pythontools.h"
#include "platform/files.h"
#include "protocol/codec.h"
#include "protocol/containers.h"

#include <csignal>
#include <cstdio>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace sortie::agent {

using namespace protocol;

namespace {

ContainerFacts describeImage()
{
    Variables variables = currentVariables();
    // Where pip puts programs for a user who may not write to the image.
    if (::getuid() != 0)
        variables["PATH"] = valueOf(variables, "HOME") +
                            "/.local/bin:" + valueOf(variables, "PATH", "/usr/local/bin:/usr/bin:/bin");
    const PythonTools tools = PythonTools::find({}, variables);
    const std::string bash = findProgram("bash", variables);
    return {variables, bash.empty() ? findProgram("/bin/sh", {}) : bash, tools.python, tools.conda};
}

Result<pid_t> startCommand(const Handover &descriptors, Variables variables)
{
    const auto [input, output, errors, file] = descriptors;
    SORTIE_LET(json, readAt(file, 0, std::max<off_t>(0, ::lseek(file, 0, SEEK_END))));
    SORTIE_LET(command, fromJson<ContainerCommand>(json));
    for (const auto &[name, value] : command.variables)
        variables[name] = value;
    ProcessSpec process{command.arguments, variables, command.folder};
    if (::isatty(input))
        process.terminal = "/proc/self/fd/" + std::to_string(input);
    else
        process.descriptors = {input, output, errors};
    return spawn(process);
}

void signalAll(int number)
{
    for (const pid_t process : descendants())
        ::kill(process, number);
}

/// Reports the command's end. Returns whether any of its processes is left.
bool collectChildren(int connection, pid_t command)
{
    for (;;) {
        int status = 0;
        const pid_t child = ::waitpid(-1, &status, WNOHANG);
        if (child <= 0)
            return child == 0;
        if (const auto code = static_cast<unsigned char>(exitCodeOf(status)); child == command)
            ::send(connection, &code, 1, MSG_NOSIGNAL);
    }
}

/// Runs one command, and stays until all that it started has ended, daemons included.
void keepCommand(int connection, const Variables &variables)
{
    ::prctl(PR_SET_CHILD_SUBREAPER, 1);
    std::signal(SIGCHLD, SIG_DFL);
    const Fd children = catchSignals({SIGCHLD});
    const Result<Handover> descriptors = takeOver(connection);
    if (!descriptors)
        return;
    const Result<pid_t> command = startCommand(*descriptors, variables);
    if (!command) {
        logIfFailed(
            writeAll((*descriptors)[STDERR_FILENO], command.error().message.english() + "\n", "the error"));
        constexpr char notFound = 127;
        ::send(connection, &notFound, 1, MSG_NOSIGNAL);
        return;
    }
    for (const int descriptor : *descriptors)
        ::close(descriptor);

    for (bool isAbandoned = false; collectChildren(connection, *command);) {
        if (isAbandoned)
            signalAll(SIGKILL);
        std::array<pollfd, 2> waiting{
            {{isAbandoned ? -1 : connection, POLLIN, 0}, {children.get(), POLLIN, 0}}};
        ::poll(waiting.data(), waiting.size(), isAbandoned ? 100 : -1);
        for (signalfd_siginfo signal{}; ::read(children.get(), &signal, sizeof signal) > 0;) {
        }
        if (waiting[0].revents == 0)
            continue;
        if (char number = 0; ::read(connection, &number, 1) != 1) {
            isAbandoned = true;
        } else if (number == SIGTERM) {
            signalAll(SIGTERM);
            signalAll(SIGCONT);
        } else {
            ::kill(-*command, number);
        }
    }
}

} // namespace

int keepContainer(const std::string &folder)
{
    const Result<Fd> listener = listenAsExecProxy(folder);
    if (!listener) {
        std::fputs((listener.error().message + "\n").english().c_str(), stderr);
        return 1;
    }
    std::signal(SIGCHLD, SIG_IGN); // The kernel then collects every orphan.
    const ContainerFacts facts = describeImage();
    logIfFailed(writeAll(STDOUT_FILENO, toJson(facts) + "\n", "the image's facts"));
    for (;;) {
        std::array<pollfd, 2> waiting{{{STDIN_FILENO, POLLIN, 0}, {listener->get(), POLLIN, 0}}};
        ::poll(waiting.data(), waiting.size(), -1);
        // The runner has finished, or died. The end of this process takes all others in the container along.
        if (waiting[0].revents != 0)
            return 0;
        const Fd connection(
            waiting[1].revents != 0 ? ::accept4(listener->get(), nullptr, nullptr, SOCK_CLOEXEC) : -1);
        if (connection && ::fork() == 0) {
            keepCommand(connection.get(), facts.variables);
            return 0;
        }
    }
}

} // namespace sortie::agent
