#include "platform/childprocess.h"

#include "base/phrase.h"
#include "base/units.h"
#include "platform/filestatus.h"

#include <csignal>
#include <cstring>
#include <sys/wait.h>
#include <unistd.h>

namespace sortie {

Result<ProcessId> ChildProcess::start(ProcessSpec spec, int input, int output)
{
    m_errors = makeMemoryFile();
    m_hasOwnSession = spec.hasOwnSession;
    spec.descriptors = {input, output, m_errors.get()};
    SORTIE_LET(id, spawn(spec));
    return m_id = id;
}

ChildProcess::Ending ChildProcess::wait()
{
    int status = 0;
    const ProcessId id = std::exchange(m_id, 0);
    while (id > 0 && ::waitpid(id, &status, 0) < 0) {
        if (errno != EINTR)
            return {-1};
    }
    const int number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    return {exitCodeOf(status), number == SIGKILL,
            number != 0 && number != SIGKILL ? ::strsignal(number) : ""};
}

ChildProcess::Ending ChildProcess::kill()
{
    if (m_id > 0)
        ::kill(m_hasOwnSession ? -m_id : m_id, SIGKILL);
    return wait();
}

std::string ChildProcess::errorOutput() const
{
    const std::uint64_t size = fileStatus(m_errors.get()).size;
    const std::uint64_t kept = std::min(size, 64 * kibibyte);
    return readAt(m_errors.get(), size - kept, kept).valueOr({});
}

Result<void> startDetached(const std::vector<std::string> &arguments)
{
    // Through a shell that ends at once.
    ProcessSpec spec{{"/bin/sh", "-c", R"("$0" "$@" &)"}};
    spec.arguments.insert(spec.arguments.end(), arguments.begin(), arguments.end());
    SORTIE_LET(shell, spawn(spec));
    waitForExit(shell);
    return {};
}

void endOwnProcessGroup()
{
    ::kill(0, SIGKILL);
}

Error replaceProcess(const std::string &program, const char *argument)
{
    ::execl(program.c_str(), program.c_str(), argument, nullptr);
    return systemError(phrase("start %1", program));
}

} // namespace sortie
