#pragma once

#include <QObject>

#include <functional>
#include <memory>
#include <stop_token>

namespace sortie {

/// Runs one piece of blocking work at a time off the owner's thread. A newer piece asks the older one to stop
/// and discards its result; so does destroying this object, which never waits. The work must therefore own,
/// or share, all that it touches.
class Background : public QObject {
public:
    /// Lets the work call back on the owner's thread. Calls are dropped once the work is superseded.
    using Post = std::function<void(std::function<void()>)>;

    using QObject::QObject;
    ~Background() override;

    /// Calls `work(std::stop_token)` on a thread, then `done(result)` here.
    template <typename Work, typename Done>
    void run(Work work, Done done)
    {
        runReporting([work](std::stop_token stop, const Post &) mutable { return work(stop); },
                     std::move(done));
    }

    /// The same for `work(std::stop_token, const Post &)`, which reports progress as it goes.
    template <typename Work, typename Done>
    void runReporting(Work work, Done done)
    {
        start([this, work, done](std::stop_token stop, const Post &post) mutable {
            auto result = std::make_shared<decltype(work(stop, post))>(work(stop, post));
            post([this, done, result]() mutable {
                m_running = false;
                done(std::move(*result));
            });
        });
    }

    void cancel();
    [[nodiscard]] bool isRunning() const { return m_running; }

    /// For the end of main(): gives cancelled work up to `milliseconds` to end, and says whether it did.
    static bool waitForAll(int milliseconds);

private:
    struct Run;
    void start(std::function<void(std::stop_token, const Post &)> work);

    std::shared_ptr<Run> m_run;
    bool m_running = false;
};

} // namespace sortie
