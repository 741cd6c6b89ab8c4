#include "agent/serve/stream.h"

#include "agent/container/container.h"
#include "agent/machine/sockets.h"
#include "agent/python/jobenvironment.h"
#include "agent/run/workspace.h"
#include "base/phrase.h"
#include "base/textutil.h"

#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace sortie::agent {

using namespace protocol;

namespace {

constexpr int pollMilliseconds = 200;

std::vector<std::string> commandIn(const std::string &shell, const std::string &command)
{
    // With a socket as its input, bash would run .bashrc again, and mix what that prints into the output.
    if (fileNameOf(shell) == "bash")
        return {shell, "--norc", "-c", command};
    return {shell, "-c", command};
}

/// The user's start-up file comes first, so that the job's Python wins over one that it activates.
Result<std::vector<std::string>> shellForJob(const JobFolder &job, const std::string &script,
                                             const std::string &shell, const std::string &command)
{
    const std::string activate = pathExists(script) ? ". " + shellQuoted(script) + "\n" : "";
    const bool isBash = fileNameOf(shell) == "bash";
    if (!command.empty() || !isBash)
        return commandIn(isBash ? shell : "/bin/sh",
                         activate + (command.empty() ? "exec " + shellQuoted(shell) : command));
    SORTIE_TRY(replaceFile(job.path("console.sh"), "[ ! -f ~/.bashrc ] || . ~/.bashrc\n" + activate, 0600,
                           Durability::Cached));
    return std::vector<std::string>{shell, "--rcfile", job.path("console.sh"), "-i"};
}

} // namespace

Result<std::shared_ptr<Stream>> Stream::openShell(const Home &home, const OpenShell &request,
                                                  Variables variables)
{
    const auto stream = std::make_shared<Stream>();
    const std::string program = valueOf(variables, "SHELL", "/bin/sh");
    const std::string user = valueOf(variables, "HOME");
    ProcessSpec shell{{program}, std::move(variables), pathExists(user) ? user : "/"};
    if (!request.jobId.empty()) {
        SORTIE_LET(job, JobFolder::existing(home, request.jobId));
        const std::vector<std::string> entry = containerShell(job);
        stream->m_workspaceLock = visitWorkspaceOf(job);
        SORTIE_LET(python, visitEnvironmentOf(home, job));
        stream->m_environmentLock = std::move(python.lock);
        SORTIE_LET(arguments, shellForJob(job, python.activation, entry.empty() ? program : entry.back(),
                                          request.command));
        shell.arguments = arguments;
        if (!entry.empty()) {
            shell.arguments.insert(shell.arguments.begin(), entry.begin(), entry.end() - 1);
            shell.variables.clear(); // The image has its own.
        }
        shell.folder = job.filesFolder();
        SORTIE_TRY(makeFolders(shell.folder));
    } else if (!request.command.empty()) {
        shell.arguments = commandIn(program, request.command);
    }
    SORTIE_TRY(request.term.empty() ? stream->startOnPipes(shell) : stream->startOnTerminal(shell, request));
    setNonBlocking(stream->m_channel.get());
    return stream;
}

Result<void> Stream::startOnTerminal(ProcessSpec shell, const OpenShell &request)
{
    m_channel = Fd(::posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC));
    std::array<char, 64> name{};
    if (!m_channel || ::unlockpt(m_channel.get()) != 0 ||
        ::ptsname_r(m_channel.get(), name.data(), name.size()) != 0)
        return systemError(phrase("open a terminal"));
    resize(request.columns, request.rows);
    shell.terminal = name.data();
    shell.variables["TERM"] = request.term;
    for (const char *inherited : {"TMUX", "STY", "COLUMNS", "LINES"})
        shell.variables.erase(inherited);
    if (!shell.variables.contains("LANG") && !shell.variables.contains("LC_ALL"))
        shell.variables["LANG"] = "C.UTF-8";
    SORTIE_LET(process, spawn(shell));
    m_process = process;
    return {};
}

Result<void> Stream::startOnPipes(ProcessSpec shell)
{
    SORTIE_LET(sockets, makeSocketPair());
    SORTIE_LET(errors, makePipe());
    shell.descriptors = {sockets.far.get(), sockets.far.get(), errors.write.get()};
    SORTIE_LET(process, spawn(shell));
    m_process = process;
    m_channel = std::move(sockets.near);
    m_errors = std::move(errors.read);
    return {};
}

Result<std::shared_ptr<Stream>> Stream::openPort(int port)
{
    Result<Fd> socket = connectLoopback(port);
    if (!socket)
        return Error{ErrorCode::NotFound,
                     phrase("Nothing is listening on port %1. Start the program there first.", port)};
    return over(std::move(*socket));
}

std::shared_ptr<Stream> Stream::over(Fd socket)
{
    auto stream = std::make_shared<Stream>();
    stream->m_channel = std::move(socket);
    setNonBlocking(stream->m_channel.get());
    return stream;
}

Stream::~Stream()
{
    if (const pid_t process = m_process; process != 0)
        std::thread(waitForExit, process).detach();
}

bool Stream::hasExited()
{
    if (int status = 0; m_process != 0 && ::waitpid(m_process, &status, WNOHANG) > 0) {
        m_process = 0;
        m_exitCode = exitCodeOf(status);
    }
    return m_exitCode || (m_process == 0 && m_outputEnded);
}

StreamData Stream::read(std::string &bytes)
{
    for (int round = 0; round < 150 && !m_closed; ++round) {
        // Asked first: a process may write its last words and exit between the poll and the question.
        const bool exited = hasExited();
        std::array<pollfd, 2> waiting{
            {{m_outputEnded ? -1 : m_channel.get(), POLLIN, 0}, {m_errors.get(), POLLIN, 0}}};
        if (::poll(waiting.data(), waiting.size(), exited ? 0 : m_outputEnded ? 5 : pollMilliseconds) <= 0) {
            if (exited)
                return {.ended = true, .exitCode = m_exitCode.value_or(0)};
            continue;
        }
        const bool isErrorOutput = waiting[1].revents != 0;
        const int source = isErrorOutput ? m_errors.get() : m_channel.get();
        bytes.resize(256 * kibibyte);
        const ssize_t count = ::read(source, bytes.data(), bytes.size());
        const bool isEnd = count == 0 || (count < 0 && errno != EAGAIN);
        bytes.resize(std::max<ssize_t>(0, count));
        if (count > 0)
            return {isErrorOutput};
        if (isEnd && isErrorOutput)
            m_errors.close();
        else if (isEnd)
            m_outputEnded = true;
    }
    return {.ended = m_closed};
}

Result<void> Stream::write(std::string_view bytes)
{
    if (bytes.empty())
        ::shutdown(m_channel.get(), SHUT_WR);
    while (!bytes.empty() && !m_closed) {
        const ssize_t count = ::write(m_channel.get(), bytes.data(), bytes.size());
        pollfd waiting{m_channel.get(), POLLOUT, 0};
        if (count < 0 && (errno != EAGAIN ||
                          (::poll(&waiting, 1, pollMilliseconds) > 0 && (waiting.revents & POLLHUP) != 0)))
            return Error{ErrorCode::Failed, phrase("The program takes no more input.")};
        bytes.remove_prefix(std::max<ssize_t>(0, count));
    }
    return {};
}

void Stream::resize(int columns, int rows) const
{
    const winsize size{static_cast<unsigned short>(rows), static_cast<unsigned short>(columns)};
    ::ioctl(m_channel.get(), TIOCSWINSZ, &size);
}

void Stream::close()
{
    m_closed = true;
    if (const pid_t process = m_process; process != 0)
        ::kill(-process, SIGHUP);
}

} // namespace sortie::agent
