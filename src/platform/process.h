#pragma once

#include "platform/fd.h"

#include <chrono>
#include <map>
#include <vector>

namespace sortie {

using ProcessId = int;
using Variables = std::map<std::string, std::string>;

Variables currentVariables();
std::string valueOf(const Variables &variables, const std::string &name, const std::string &fallback = {});

/// The program's path on the PATH of `variables`; empty if there is none.
std::string findProgram(const std::string &name, const Variables &variables);

struct ProcessSpec {
    std::vector<std::string> arguments; ///< The first is looked up on the PATH of `variables`.
    Variables variables = currentVariables();
    std::string folder;
    /// Becomes descriptor 0, 1, 2 and so on of the child, which inherits no others. -1 gives /dev/null.
    std::vector<int> descriptors = {-1, -1, -1};
    /// A device that takes the place of /dev/null there, and becomes the controlling terminal.
    std::string terminal;
    /// So that it has no terminal, and Ctrl+C does not reach it.
    bool hasOwnSession = true;
};

Result<ProcessId> spawn(const ProcessSpec &spec);

/// A wait() status as a shell reports it: the exit code, or 128 plus the signal.
int exitCodeOf(int waitStatus);
int waitForExit(ProcessId process);

struct PipeEnds {
    Fd read;
    Fd write;
};
Result<PipeEnds> makePipe();

struct SocketPair {
    Fd near;
    Fd far;
};
Result<SocketPair> makeSocketPair();

/// Runs a short command and gives its standard output. It fails if the command does, or outlasts `timeout`.
Result<std::string> captureOutput(ProcessSpec spec, std::chrono::milliseconds timeout);

} // namespace sortie
