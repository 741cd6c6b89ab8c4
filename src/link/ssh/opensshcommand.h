#pragma once

#include "link/ssh/askpass.h"
#include "link/ssh/hostkeys.h"
#include "platform/process.h"

namespace sortie::link {

/// One server on the way, and what Sortie wants of the `ssh` that connects to it.
struct OpenSshHop {
    SshEndpoint endpoint;
    KnownKeys known;
    QString trusted;       ///< The fingerprint that the user gave or agreed to, if any.
    bool isPinned = false; ///< The user gave it.
    QString keyTypes;      ///< Limits the kinds of host key.
    /// Without it, as in BatchMode, the server is never led to ask for a password or to send for a code.
    bool mayPrompt = true;
    bool avoidsMaster = false;

    /// Whether its `ssh` may leave a master behind.
    [[nodiscard]] bool mayStartMaster() const;
    /// The master's socket; empty if there is to be none.
    [[nodiscard]] QString controlPath() const;
};

/// Runs `command` on the last hop. Each hop has an `ssh` of its own, which asks `askpass` under its place in
/// the list.
Result<ProcessSpec> openSshCommand(const QList<OpenSshHop> &hops, const std::string &command,
                                   const AskpassServer &askpass);

/// The file that takes the standard error of a hop before the last.
QString errorFileOf(qsizetype hop, const AskpassServer &askpass);

} // namespace sortie::link
