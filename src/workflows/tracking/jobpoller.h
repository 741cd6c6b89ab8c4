#pragma once

#include "jobs/context.h"
#include "link/sync/transfer.h"
#include "support/background.h"
#include "workflows/tracking/trackedjob.h"

#include <QTimer>

#include <deque>

namespace sortie::jobs {
class Watch;
}

namespace sortie::core {

/// The tracker's work on one machine: one thread for the updates of all its jobs, and one for their outputs.
class JobPoller {
public:
    using Edit = std::function<void(TrackedJob &)>;

    /// Called on the owner's thread.
    struct Listener {
        std::function<void()> onStored;
        std::function<void(const QString &id, const Edit &)> onChange;
    };

    JobPoller(std::shared_ptr<jobs::Context> context, TargetId target, Listener listener);

    void follow(const store::Job &job);
    void stopFollowing(const QString &id);

    /// Waits its turn and leaves large outputs, unless the user asked for it.
    void fetch(const store::Job &job, jobs::Asking asking);
    void stopFetching(const QString &id);

private:
    void fetchNext();
    void startFetching(const store::Job &job, jobs::Asking asking);
    void tryLater(const store::Job &job);
    void endFetching(const store::Job &job, const std::optional<Error> &problem, bool isComplete);

    std::shared_ptr<jobs::Context> m_context;
    TargetId m_target;
    Listener m_listener;
    QSet<QString> m_followed;
    std::shared_ptr<jobs::Watch> m_watch;
    Background m_watching;
    std::deque<store::Job> m_waiting;
    std::map<QString, std::unique_ptr<Background>> m_fetching;
    std::vector<store::Job> m_outOfReach; ///< Their turn comes again with m_nextTry.
    std::chrono::seconds m_pause{0};
    QTimer m_nextTry;
};

/// Shows a transfer's progress on the job, whose id may be set after this call.
link::Transfer shownTransfer(TrackedJob::Transfer kind, std::shared_ptr<const QString> id,
                             std::function<void(const QString &, const JobPoller::Edit &)> onChange,
                             std::stop_token stop, const Background::Post &post);

} // namespace sortie::core
