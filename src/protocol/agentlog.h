#pragma once

#include "protocol/messages.h"

namespace sortie::protocol {

/// The reply's body is the end of what the agent logged about the job, then about the machine.
struct ReadAgentLog {
    static constexpr const char *kind = "read-agent-log";
    using Reply = Done;
    std::string id;
};

} // namespace sortie::protocol
