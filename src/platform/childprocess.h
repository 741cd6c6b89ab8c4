#pragma once

#include "platform/process.h"

namespace sortie {

/// A process that ends with this object, and whose standard error is kept in memory. Unlike a QProcess, it
/// belongs to no thread.
class ChildProcess {
public:
    struct Ending {
        int exitCode = 0;
        bool wasKilled = false;
        std::string crash; ///< The name of any other signal that ended it.
    };

    ChildProcess() = default;
    ChildProcess(const ChildProcess &) = delete;
    ~ChildProcess() { kill(); }

    Result<ProcessId> start(ProcessSpec spec, int input, int output);
    Ending wait();
    /// With a session of its own, its children go too, apart from those that began one themselves.
    Ending kill();
    /// From now on, kill() ends only the process itself.
    void spareChildren() { m_hasOwnSession = false; }

    /// The last 64 KB of it.
    [[nodiscard]] std::string errorOutput() const;

private:
    ProcessId m_id = 0;
    bool m_hasOwnSession = false;
    Fd m_errors;
};

/// Starts a program that is nobody's child, and outlives this one.
Result<void> startDetached(const std::vector<std::string> &arguments);

/// Ends this process and all others of its group.
void endOwnProcessGroup();

/// Runs the program in place of this one, and returns only if it cannot.
Error replaceProcess(const std::string &program, const char *argument);

} // namespace sortie
