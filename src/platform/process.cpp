#include "platform/process.h"

#include "base/phrase.h"
#include "base/textutil.h"
#include "platform/filestatus.h"

#include <array>
#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace sortie {

namespace {

std::vector<char *> pointersTo(const std::vector<std::string> &words)
{
    std::vector<char *> pointers(words.size() + 1, nullptr);
    for (std::size_t index = 0; index < words.size(); ++index)
        pointers[index] = const_cast<char *>(words[index].c_str());
    return pointers;
}

struct SpawnSettings {
    posix_spawn_file_actions_t actions{};
    posix_spawnattr_t attributes{};

    explicit SpawnSettings(const ProcessSpec &spec)
    {
        posix_spawn_file_actions_init(&actions);
        int target = 0;
        for (const int source : spec.descriptors) {
            if (source < 0)
                posix_spawn_file_actions_addopen(&actions, target++,
                                                 spec.terminal.empty() ? "/dev/null" : spec.terminal.c_str(),
                                                 O_RDWR, 0);
            else
                posix_spawn_file_actions_adddup2(&actions, source, target++);
        }
        posix_spawn_file_actions_addclosefrom_np(&actions, target);
        if (!spec.folder.empty())
            posix_spawn_file_actions_addchdir_np(&actions, spec.folder.c_str());

        // Blocked and ignored signals are inherited, and would change how the child's own pipelines end.
        posix_spawnattr_init(&attributes);
        sigset_t signals;
        sigemptyset(&signals);
        posix_spawnattr_setsigmask(&attributes, &signals);
        sigfillset(&signals);
        posix_spawnattr_setsigdefault(&attributes, &signals);
        posix_spawnattr_setflags(&attributes, short((spec.hasOwnSession ? POSIX_SPAWN_SETSID : 0) |
                                                    POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF));
    }
    SpawnSettings(const SpawnSettings &) = delete;
    ~SpawnSettings()
    {
        posix_spawn_file_actions_destroy(&actions);
        posix_spawnattr_destroy(&attributes);
    }
};

/// The exit code, or nothing if the process had to be killed.
std::optional<int> waitAtMost(pid_t process, std::chrono::milliseconds timeout)
{
    const auto deadline = std::chrono::steady_clock::now() + timeout;
    int status = 0;
    for (int round = 0; ::waitpid(process, &status, WNOHANG) == 0; ++round) {
        if (std::chrono::steady_clock::now() > deadline) {
            ::kill(-process, SIGKILL);
            waitForExit(process);
            return std::nullopt;
        }
        ::poll(nullptr, 0, 1 + round / 50);
    }
    return exitCodeOf(status);
}

} // namespace

Variables currentVariables()
{
    Variables variables;
    for (char **entry = environ; *entry; ++entry) {
        const std::string_view text = *entry;
        if (const std::size_t equals = text.find('='); equals != std::string_view::npos)
            variables.emplace(text.substr(0, equals), text.substr(equals + 1));
    }
    return variables;
}

std::string valueOf(const Variables &variables, const std::string &name, const std::string &fallback)
{
    const auto found = variables.find(name);
    return found == variables.end() ? fallback : found->second;
}

std::string findProgram(const std::string &name, const Variables &variables)
{
    const auto isProgram = [](const std::string &path) {
        return fileStatus(path).isFile() && ::access(path.c_str(), X_OK) == 0;
    };
    if (contains(name, "/"))
        return isProgram(name) ? name : "";
    const std::string folders = valueOf(variables, "PATH", "/usr/local/bin:/usr/bin:/bin");
    for (const std::string_view folder : split(folders, ':')) {
        if (std::string path = std::string(folder) + "/" + name; folder.starts_with('/') && isProgram(path))
            return path;
    }
    return {};
}

Result<ProcessId> spawn(const ProcessSpec &spec)
{
    const std::string &name = spec.arguments.front();
    const std::string program = findProgram(name, spec.variables);
    if (program.empty())
        return Error{ErrorCode::NotFound, phrase("Cannot find the program %1.", name)};
    std::vector<std::string> variables;
    variables.reserve(spec.variables.size());
    for (const auto &[key, value] : spec.variables)
        variables.push_back(key + "=" + value);

    const SpawnSettings settings(spec);
    pid_t process = 0;
    errno = ::posix_spawn(&process, program.c_str(), &settings.actions, &settings.attributes,
                          pointersTo(spec.arguments).data(), pointersTo(variables).data());
    if (errno != 0)
        return systemError(phrase("start %1", name));
    return process;
}

int exitCodeOf(int waitStatus)
{
    return WIFSIGNALED(waitStatus) ? 128 + WTERMSIG(waitStatus) : WEXITSTATUS(waitStatus);
}

int waitForExit(ProcessId process)
{
    int status = 0;
    while (::waitpid(process, &status, 0) < 0) {
        if (errno != EINTR)
            return -1;
    }
    return exitCodeOf(status);
}

Result<PipeEnds> makePipe()
{
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0)
        return systemError(phrase("make a pipe"));
    return PipeEnds{Fd(ends[0]), Fd(ends[1])};
}

Result<SocketPair> makeSocketPair()
{
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        return systemError(phrase("make a socket"));
    return SocketPair{Fd(ends[0]), Fd(ends[1])};
}

Result<std::string> captureOutput(ProcessSpec spec, std::chrono::milliseconds timeout)
{
    // Files, not pipes: a login script may leave a daemon behind that would hold a pipe open for ever.
    const Fd output = makeMemoryFile();
    const Fd errors = makeMemoryFile();
    spec.descriptors = {-1, output.get(), errors.get()};
    SORTIE_LET(process, spawn(spec));
    const std::optional<int> exitCode = waitAtMost(process, timeout);
    std::string printed = readWhole(output.get()).valueOr({});
    if (exitCode == 0)
        return printed;
    return Error{ErrorCode::Failed,
                 exitCode ? phrase("%1 failed.", spec.arguments.front())
                          : phrase("%1 did not answer in time.", spec.arguments.front()),
                 lastLines(printed + readWhole(errors.get()).valueOr({}), 6)};
}

} // namespace sortie
