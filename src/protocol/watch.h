#pragma once

#include "protocol/messages.h"

namespace sortie::protocol {

struct WatchedUpdate {
    std::string id;
    JobUpdate news;
};

struct MachineUpdate {
    /// Those that have any, in the request's order. The body has their bytes in turn.
    std::vector<WatchedUpdate> jobs;
    std::vector<std::string> unreadable; ///< FollowJob says why.
    bool more = false;                   ///< The answer was full before the last job's turn.
};

/// FollowJob for all of a machine's jobs at once. Answers when any has an update, or after a few seconds.
struct WatchJobs {
    static constexpr const char *kind = "watch-jobs";
    using Reply = MachineUpdate;
    std::vector<FollowJob> jobs;
};

} // namespace sortie::protocol
