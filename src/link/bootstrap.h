#pragma once

#include "link/pipe.h"

#include <QString>

namespace sortie::link {

/// The `sh` script that a pipe to an agent runs. It is constant: all that varies reaches it on standard
/// input.
std::string bootstrapScript();

struct AgentSetup {
    Message machineName;
    QString folder; ///< Absolute, or relative to the home folder on the machine.
    /// Jobs get the variables of a login shell instead of those the agent inherits.
    bool useLoginShell = true;
};

/// Talks to that script: sends the agent if the machine lacks this build of it, and waits for its greeting.
Result<void> startAgent(Pipe &pipe, const AgentSetup &setup);

} // namespace sortie::link
