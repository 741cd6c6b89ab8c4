#pragma once

#include "agent/run/processmonitor.h"

namespace sortie::agent {

/// Runs steps and keeps their entries in the job's status.
class StepRunner {
public:
    StepRunner(Journal &journal, Supervisor &supervisor) : m_journal(journal), m_supervisor(supervisor) {}

    Outcome run(const std::string &name, const Result<ProcessSpec> &command);
    void skip(const std::string &name);

private:
    protocol::StepStatus &entry(const std::string &name);

    Journal &m_journal;
    Supervisor &m_supervisor;
};

} // namespace sortie::agent
