#include "support/background.h"

#include <QThreadPool>

#include <mutex>

namespace sortie {

struct Background::Run {
    std::mutex mutex;
    Background *owner = nullptr;
    std::stop_source stop;
};

/// Not the global pool: this work mostly waits, so the number of cores must not limit it.
static QThreadPool &pool()
{
    static QThreadPool *const threads = [] {
        auto *made = new QThreadPool;
        made->setMaxThreadCount(1024);
        return made;
    }();
    return *threads;
}

Background::~Background()
{
    cancel();
}

void Background::cancel()
{
    m_running = false;
    const std::shared_ptr<Run> run = std::exchange(m_run, nullptr);
    if (!run)
        return;
    {
        const std::scoped_lock lock(run->mutex);
        run->owner = nullptr;
    }
    run->stop.request_stop();
}

bool Background::waitForAll(int milliseconds)
{
    return pool().waitForDone(milliseconds);
}

void Background::start(std::function<void(std::stop_token, const Post &)> work)
{
    cancel();
    m_running = true;
    m_run = std::make_shared<Run>();
    m_run->owner = this;
    const Post post = [run = m_run](std::function<void()> call) {
        const std::scoped_lock lock(run->mutex);
        if (!run->owner)
            return;
        const auto unlessStopped = [run, call = std::move(call)] {
            if (!run->stop.stop_requested())
                call();
        };
        QMetaObject::invokeMethod(run->owner, unlessStopped, Qt::QueuedConnection);
    };
    pool().start([work = std::move(work), stop = m_run->stop.get_token(), post] { work(stop, post); });
}

} // namespace sortie
