#pragma once

#include "jobs/follow.h"

namespace sortie::jobs {

/// Follows any number of jobs on one machine with one request at a time, through lost connections. It never
/// asks the user anything. What it learns goes to the store and to the journals' copies.
class Watch {
public:
    /// Called on the thread of run().
    struct Listener {
        /// The store has an update of a job.
        std::function<void()> onStored = [] {};
        /// Why a job cannot be followed, or nothing once it can again. Unless that is a connection problem,
        /// the job is left alone until it is added again.
        std::function<void(const QString &id, const std::optional<Error> &)> onProblem =
            [](const QString &, const std::optional<Error> &) {};
    };

    explicit Watch(TargetId target) : m_target(std::move(target)) {}

    /// From any thread, and in effect at once. A job leaves when its journal is complete, when it is deleted,
    /// and when its launch moves it to another target.
    void add(const store::Job &job);

    /// Returns only when it is stopped.
    void run(Context &context, const Listener &listener, const std::stop_token &stop);

private:
    class Rounds;

    const TargetId m_target;
    std::mutex m_mutex;
    std::vector<store::Job> m_added;
    std::stop_source m_wake; ///< Ends the wait that is under way.
};

} // namespace sortie::jobs
