#pragma once

#include "jobs/context.h"
#include "platform/fd.h"
#include "targets/cloud/candidates.h"

namespace sortie::core {

/// Gets the machines of one launch, and holds their locks for as long as it lives.
class Renting {
public:
    Renting(jobs::Context &context, Launch &launch) : m_context(context), m_launch(launch) {}

    /// A machine that is ours already, started if need be.
    Result<void> reuse(const rental::Machine &machine);
    /// Tries each in turn while there is no capacity. Those that the plan's consent does not cover are passed
    /// over.
    Result<void> rentOneOf(const QList<Candidate> &candidates);

    /// The job has started, so the machines are no longer this launch's to release.
    void handOver();
    /// Terminates the new machines. One that was ours before is left to its autostop.
    void giveBack();

private:
    Result<void> rent(const Candidate &candidate);
    Result<void> orderFor(const Node &node, rental::Machine wanted);
    Result<void> moveIn();

    struct Held {
        QString name;
        bool isNew = true;
        Fd lock;
    };

    jobs::Context &m_context;
    Launch &m_launch;
    std::vector<Held> m_held; ///< By rank.
    double m_paidFrom = 0;
};

} // namespace sortie::core
