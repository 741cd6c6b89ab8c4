#pragma once

#include "platform/process.h"

#include <mutex>

namespace sortie::agent {

/// The variables that jobs start from. Thread-safe.
class LoginVariables {
public:
    /// Without `useLoginShell`, they are this process's own.
    explicit LoginVariables(bool useLoginShell) : m_useLoginShell(useLoginShell) {}

    /// Runs the login shell the first time, and again after one of its start-up files has changed.
    Variables get();

private:
    bool m_useLoginShell;
    std::mutex m_mutex;
    std::string m_stamp;
    Variables m_variables;
};

/// What the login shell runs to hand its variables back. Returns the exit status.
int printVariables();

} // namespace sortie::agent
