#pragma once

#include "plan/target.h"

namespace sortie::backends {

/// This computer.
class LocalBackend : public Backend {
public:
    Result<std::unique_ptr<link::Pipe>> runScript(const std::string &script,
                                                  const std::stop_token &stop) override;
    [[nodiscard]] link::AgentSetup agentSetup() const override;
};

} // namespace sortie::backends
