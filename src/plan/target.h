#pragma once

#include "link/bootstrap.h"

#include <stop_token>

namespace sortie::backends {

/// A kind of place where jobs run. It only opens a pipe: sync, logs, curves and downloads are the same
/// everywhere.
class Backend {
public:
    virtual ~Backend() = default;

    /// Runs `script` with sh on the machine. Blocks until the pipe is open.
    virtual Result<std::unique_ptr<link::Pipe>> runScript(const std::string &script,
                                                          const std::stop_token &stop) = 0;
    [[nodiscard]] virtual link::AgentSetup agentSetup() const = 0;
};

} // namespace sortie::backends
