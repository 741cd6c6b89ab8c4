#include "agent/container/execproxy.h"
#include "agent/job/processtree.h"
#include "agent/machine/pythontools.h"
#include "agent/machine/sockets.h"
#include "platform/socket.h"
#include "protocol/codec.h"
#include "protocol/containers.h"

#include <array>
#include <csignal>
#include <cstdio>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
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

Result<pid_t> startCommand(const std::vector<Fd> &descriptors, Variables variables)
{
    const int input = descriptors[STDIN_FILENO].get();
    SORTIE_LET(json, readWhole(descriptors.back().get()));
    SORTIE_LET(command, fromJson<ContainerCommand>(json));
    for (const auto &[name, value] : command.variables)
        variables[name] = value;
    ProcessSpec process{command.arguments, variables, command.folder};
    if (::isatty(input))
        process.terminal = "/proc/self/fd/" + std::to_string(input);
    else
        process.descriptors = {input, descriptors[STDOUT_FILENO].get(), descriptors[STDERR_FILENO].get()};
    return spawn(process);
}

/// Runs one command, and stays until all that it started has ended, daemons included.
void keepCommand(int connection, const Variables &variables)
{
    ::prctl(PR_SET_CHILD_SUBREAPER, 1);
    std::signal(SIGCHLD, SIG_DFL);
    const Fd children = catchSignals({SIGCHLD});
    std::string byte(1, '\0');
    std::vector<Fd> descriptors = receiveWithDescriptors(connection, byte);
    if (descriptors.size() != 4)
        return;
    const Result<pid_t> command = startCommand(descriptors, variables);
    if (!command) {
        logIfFailed(writeAll(descriptors[STDERR_FILENO].get(), command.error().message.english() + "\n",
                             "the error"));
        constexpr char notFound = 127;
        ::send(connection, &notFound, 1, MSG_NOSIGNAL);
        return;
    }
    descriptors.clear();

    const auto reportExit = [&](pid_t child, int exitCode) {
        if (const auto code = static_cast<unsigned char>(exitCode); child == *command)
            ::send(connection, &code, 1, MSG_NOSIGNAL);
    };
    for (bool isAbandoned = false; collectChildren(reportExit);) {
        if (isAbandoned)
            signalDescendants(SIGKILL);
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
            signalDescendants(SIGTERM);
            signalDescendants(SIGCONT);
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
        const Fd connection = waiting[1].revents != 0 ? acceptConnection(*listener) : Fd();
        if (connection && ::fork() == 0) {
            keepCommand(connection.get(), facts.variables);
            return 0;
        }
    }
}

} // namespace sortie::agent
