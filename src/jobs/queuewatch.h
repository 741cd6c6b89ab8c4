#pragma once

#include "jobs/context.h"

namespace sortie::jobs {

class Queue;

/// Has a job's scheduler asked about it, and the answer passed to its agent, where followers then find it.
/// All of a process's watches on one target share each question.
class QueueWatch {
public:
    /// `job` has been submitted. A follower is watched through its leader.
    QueueWatch(Context &context, const store::Job &job);

    /// Asks now, unless a question about this job was answered a moment ago.
    void refresh(const std::stop_token &stop);
    /// Goes on asking for as long as this lives.
    void keepAsking();
    /// For a job that has just failed: gives the scheduler some seconds to notice, and to say why.
    void awaitVerdict(const std::stop_token &stop);

private:
    Context &m_context;
    QString m_id;
    std::shared_ptr<Queue> m_queue;
    std::shared_ptr<std::jthread> m_asking;
};

/// Takes a leader's job out of its queue, if it has one.
Result<void> withdraw(Context &context, const store::Job &job, const std::stop_token &stop);

} // namespace sortie::jobs
