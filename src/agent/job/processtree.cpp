#include "agent/job/processtree.h"

#include "base/textutil.h"
#include "platform/files.h"
#include "platform/process.h"

#include <algorithm>
#include <csignal>
#include <map>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

namespace sortie::agent {

template <typename Visit>
static void readOfEachProcess(const char *file, Visit visit)
{
    for (const std::string &name : listFolder("/proc")) {
        if (const auto process = leadingNumber(name))
            visit(pid_t(*process), readFile("/proc/" + name + "/" + file).valueOr({}));
    }
}

std::vector<pid_t> descendants()
{
    std::multimap<pid_t, pid_t> children;
    readOfEachProcess("stat", [&](pid_t process, const std::string &stat) {
        // "PID (NAME) STATE PARENT ...", where NAME may hold anything.
        const auto fields = split(std::string_view(stat).substr(stat.rfind(')') + 1), ' ');
        if (fields.size() > 2)
            children.emplace(pid_t(leadingNumber(fields[2]).value_or(0)), process);
    });
    std::vector<pid_t> found{::getpid()};
    for (std::size_t index = 0; index < found.size(); ++index) {
        while (const auto child = children.extract(found[index]))
            found.push_back(child.mapped());
    }
    found.erase(found.begin());
    return found;
}

void signalDescendants(int number)
{
    for (const pid_t process : descendants())
        ::kill(process, number);
}

bool collectChildren(const std::function<void(pid_t, int)> &onExit)
{
    for (;;) {
        int status = 0;
        const pid_t child = ::waitpid(-1, &status, WNOHANG);
        if (child <= 0)
            return child == 0;
        onExit(child, exitCodeOf(status));
    }
}

Fd catchSignals(std::initializer_list<int> numbers)
{
    sigset_t signals;
    sigemptyset(&signals);
    for (const int number : numbers)
        sigaddset(&signals, number);
    ::sigprocmask(SIG_BLOCK, &signals, nullptr);
    return Fd(::signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK));
}

void wakeRunner()
{
    ::kill(::getpid(), SIGCHLD);
}

std::vector<pid_t> processesOfJob(const std::string &id)
{
    const std::string mark = "SORTIE_JOB_ID=" + id;
    std::vector<pid_t> found;
    readOfEachProcess("environ", [&](pid_t process, const std::string &variables) {
        if (process != ::getpid() && std::ranges::count(split(variables, '\0'), mark) > 0)
            found.push_back(process);
    });
    return found;
}

} // namespace sortie::agent
