#pragma once

#include "agent/steps/processmonitor.h"

namespace sortie::agent {

/// Runs steps and keeps their entries in the job's status.
class StepRunner {
public:
    StepRunner(Journal &journal, ProcessMonitor &processMonitor)
        : m_journal(journal), m_processMonitor(processMonitor)
    {
    }

    Outcome run(const std::string &name, const Result<ProcessSpec> &command);
    void skip(const std::string &name);

private:
    Journal &m_journal;
    ProcessMonitor &m_processMonitor;
};

} // namespace sortie::agent
