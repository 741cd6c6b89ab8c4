#pragma once

#include "store/records.h"

#include <stop_token>

namespace sortie::core {

/// What a scheduler knows of a job that its journal cannot say: why it waits, and why it was ended.
struct QueueEntry {
    enum class State { Waiting, Running, Ended };

    State state = State::Waiting;
    Reason reason;
    Message message;        ///< The cause, and what would help.
    bool namesRank = false; ///< The message says which rank it is about.
};

/// Kubernetes or Slurm, on one target.
class Scheduler {
public:
    virtual ~Scheduler() = default;

    /// By job id, for all of these jobs in one question. A job that it no longer knows has Ended.
    virtual Result<std::map<QString, QueueEntry>> inspect(const QList<store::Job> &jobs,
                                                          const std::stop_token &stop) = 0;
    /// Takes the job out of the queue, and removes what was made to run it. It may be repeated.
    virtual Result<void> withdraw(const store::Job &job, const std::stop_token &stop) = 0;
};

} // namespace sortie::core
