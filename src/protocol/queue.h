#pragma once

#include "protocol/messages.h"

/// Requests by which a client tells an agent what only the scheduler knows of a job.
namespace sortie::protocol {

/// Becomes the status's reason and message for as long as the job is held.
struct ExplainWait {
    static constexpr const char *kind = "explain-wait";
    using Reply = Done;
    std::string id;
    Reason reason;
    Message message;
    bool namesRank = false; ///< The message says which rank it is about.
};

/// The scheduler has ended the job. One that had no last word fails for this reason, and keeps its outputs.
/// One that has ended takes it only in place of a vague one. Safe to repeat.
struct SettleJob {
    static constexpr const char *kind = "settle-job";
    using Reply = Done;
    std::string id;
    Reason reason; ///< Empty if the scheduler knows only that it ended; Vanished if not even that.
    Message message;
    bool namesRank = false; ///< The message says which rank it is about.
};

/// Whether the job failed in a way that its scheduler may be able to explain.
bool isVagueFailure(const JobStatus &status);

} // namespace sortie::protocol
