#pragma once

#include "jobs/context.h"

#include <functional>

namespace sortie::jobs {

/// One job's part of the answer to a request for many.
struct UpdateAtHand {
    protocol::FollowJob question;
    link::Answer<protocol::JobUpdate> answer;
};

struct Following {
    enum class Until {
        CaughtUp, ///< One pass, which fails if the machine cannot be reached.
        Finished, ///< Through any number of lost connections.
    };

    Until until = Until::Finished;
    bool statusOnly = false; ///< Leaves the journal where it is.
    Asking asking = Asking::Allowed;
    std::stop_token stop;
    /// After each change of the job's status or journal.
    std::function<void(const store::Job &)> onUpdate = [](const store::Job &) {};
    /// The connection is down, and will be tried again.
    std::function<void(const Error &)> onOffline = [](const Error &) {};
    /// Takes the place of the first request. What it leaves of a long journal is left for the next pass.
    const UpdateAtHand *atHand = nullptr;
};

/// Copies a job's status and journal from its agent. The copies' sizes are the only bookmark, and bytes are
/// written at their own offsets, so nothing is lost or doubled by a crash or by several clients at once.
Result<store::Job> follow(Context &context, const QString &id, const Following &how);

/// One pass of follow() with nobody to ask, as the supervisor makes it.
Result<store::Job> catchUp(Context &context, const QString &id, const std::stop_token &stop);

/// One pass for the status alone, which leaves the journal where it is.
Result<store::Job> refreshStatus(Context &context, const QString &id, Asking asking,
                                 const std::stop_token &stop);

/// Asks for what this computer's copy of the journal lacks.
protocol::FollowJob questionAbout(const QString &id, const Digest &statusDigest, bool statusOnly);

} // namespace sortie::jobs
