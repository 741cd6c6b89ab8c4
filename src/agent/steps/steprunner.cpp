#include "agent/steps/steprunner.h"

#include "agent/machine/facts.h"
#include "base/log.h"

namespace sortie::agent {

using protocol::StepStatus;

static double memoryKills()
{
    return procNumber("/proc/vmstat", "oom_kill ");
}

void StepRunner::skip(const std::string &name)
{
    m_journal.step(name) = {name, unixTime(), unixTime(), 0, true};
}

Outcome StepRunner::run(const std::string &name, const Result<ProcessSpec> &command)
{
    if (m_processMonitor.interruption())
        return m_processMonitor.interruption();
    StepStatus &step = m_journal.step(name);
    step.startedAt = unixTime();
    m_journal.publish();
    m_journal.forgetTail();
    writeLog(LogLevel::Info, "The step " + name + " started.");

    const double killsBefore = memoryKills();
    const Result<int> exitCode = command ? m_processMonitor.run(*command) : command.error();
    step.endedAt = unixTime();
    step.exitCode = exitCode.valueOr(-1);
    writeLog(LogLevel::Info,
             "The step " + name + " ended with status " + std::to_string(step.exitCode) + ".");
    if (!exitCode)
        return endingFor(exitCode.error());
    if (Outcome interruption = m_processMonitor.interruption()) {
        interruption->exitCode = *exitCode;
        return interruption;
    }
    if (*exitCode != 0)
        return diagnose(name, *exitCode, m_journal.tail(), memoryKills() > killsBefore);
    return std::nullopt;
}

} // namespace sortie::agent
