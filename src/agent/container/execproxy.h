#pragma once

#include "platform/fd.h"

#include <vector>

/// How a command gets into a job's container. A copy of the agent is the container's first process, and
/// listens on a socket in the job's folder. For each command, a process on the machine hands over its own
/// descriptors and variables, and then stands in for it: it passes signals on, and lives and ends as the
/// command does. So the runner treats a step in a container like any other, and no secret passes through the
/// runtime.
///
/// Each message is one byte. The first carries standard input, output and error, and a file that holds the
/// ContainerCommand. After it, a signal's number goes in, and the exit code comes out.
namespace sortie::agent {

Result<Fd> listenAsExecProxy(const std::string &folder);
Result<Fd> connectToExecProxy(const std::string &folder);

/// "sortie-agent contain": prints the ContainerFacts, and runs commands until standard input ends.
int keepContainer(const std::string &folder);
/// "sortie-agent enter": returns the command's exit code.
int enterContainer(const std::string &folder, const std::vector<std::string> &arguments);

} // namespace sortie::agent
