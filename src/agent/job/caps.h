#pragma once

#include "agent/job/ending.h"

namespace sortie::agent {

struct Cap {
    double at = 0; ///< Seconds since 1970.
    Ending ending;
};

Ending timeLimitEnding(double seconds);

/// The earlier of a paid job's budget and time limit. Its set-up is billed, and so counts towards both.
std::optional<Cap> paidCapOf(const protocol::JobRequest &request, double startedAt);

} // namespace sortie::agent
