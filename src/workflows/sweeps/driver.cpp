#include "workflows/sweeps/driver.h"

#include "base/wait.h"
#include "jobs/control.h"
#include "jobs/supervision.h"
#include "jobs/watch.h"
#include "plan/snapshot.h"
#include "platform/files.h"
#include "store/localfiles.h"
#include "support/text.h"
#include "workflows/launch/launch.h"
#include "workflows/retries/retries.h"
#include "workflows/sweeps/budget.h"
#include "workflows/sweeps/verdicts.h"

#include <QDir>

#include <future>
#include <semaphore>
#include <set>

namespace sortie::core {

using namespace std::chrono_literals;
using protocol::JobState;
using Clock = std::chrono::steady_clock;

namespace {

constexpr int mostErrors = 3;

TargetId targetOf(const Sweep &sweep)
{
    return {sweep.targetKind.value_or(TargetKind()), sweep.target};
}

template <typename T>
bool isReady(const std::future<T> &future)
{
    return future.wait_for(0s) == std::future_status::ready;
}

/// Takes one sweep to its end.
class Driver {
public:
    Driver(jobs::Context &context, QString id)
        : m_context(context), m_store(context.store()), m_id(std::move(id))
    {
    }
    ~Driver() { m_stopLaunches.request_stop(); }

    void run(const std::stop_token &stop)
    {
        while (!stop.stop_requested()) {
            // Any other failure is the store's, such as a full disk, and may pass.
            const Result<void> stepped = step(stop);
            if (stepped ? m_sweep.isFinished() : stepped.error().code == ErrorCode::NotFound)
                return;
            if (!stepped)
                prepareRetry(m_store, stepped.error());
            // The watches tell of a trial's end, so the trials are seldom gone through without cause.
            if (m_updates.try_acquire_for(500ms))
                m_nextCheck = {};
            sleepFor(20ms, stop);
            while (m_updates.try_acquire())
                m_nextCheck = {};
        }
    }

private:
    struct Machine {
        explicit Machine(const TargetId &target) : watch(target) {}

        jobs::Watch watch;
        std::jthread thread;
    };

    Result<void> step(const std::stop_token &stop)
    {
        SORTIE_LET(stored, loadSweep(m_store, m_id));
        m_sweep = std::move(stored);
        SORTIE_TRY(collectLaunches());
        if (m_sweep.state == Sweep::State::Cancelling && m_stopLaunches.request_stop())
            m_nextCheck = {};
        if (Clock::now() >= m_nextCheck)
            SORTIE_TRY(checkTrials(stop));
        if (!m_sweep.targetKind) {
            SORTIE_LET(target, m_context.parse(m_sweep.target));
            SORTIE_TRY(change([&](Sweep &stored) { stored.targetKind = target.kind; }));
        }
        while (mayLaunch())
            SORTIE_TRY(launchNext());
        if (m_sweep.isFinished() || !isOver(m_sweep))
            return {};
        SORTIE_TRY(change(conclude));
        removeTree(sweepFolder(m_id).toStdString());
        return {};
    }

    Result<void> change(const std::function<void(Sweep &)> &edit)
    {
        SORTIE_LET(changed, changeSweep(m_store, m_id, edit));
        m_sweep = std::move(changed);
        return {};
    }

    [[nodiscard]] bool mayLaunch() const
    {
        // On one machine the first upload serves all. Renting takes minutes, so that is done side by side.
        return wantsMoreTrials(m_sweep) && Clock::now() >= m_nextTry &&
               (m_launches.empty() || m_context.target(targetOf(m_sweep))->capabilities().rents);
    }

    Result<void> launchNext()
    {
        int index = -1;
        SORTIE_TRY(change([&](Sweep &sweep) {
            if (!wantsMoreTrials(sweep))
                return;
            const double budget = nextTrialBudget(sweep).value_or(sweep.budget);
            const auto trial = std::ranges::find_if(sweep.trials, &Trial::isWaiting);
            index = int(trial - sweep.trials.begin());
            trial->job = newJobId();
            trial->budget = budget;
            ++trial->launches;
        }));
        if (index >= 0)
            m_launches[index] = std::async(std::launch::async, [this, sweep = m_sweep, index] {
                Result<void> launched = launchTrial(sweep, index);
                m_updates.release();
                return launched;
            });
        return {};
    }

    /// On a thread of its own.
    Result<void> launchTrial(const Sweep &sweep, int index) const
    {
        const Trial &trial = sweep.trials.at(index);
        const std::stop_token stop = m_stopLaunches.get_token();
        SORTIE_LET(plan, planSnapshot(sweepFolder(m_id), sweep.specPath, trial.params, stop));
        plan.spec.job.budget = trial.budget;
        plan.consent = sweep.consent;
        plan.earlierTarget = targetOf(sweep);
        plan.request.sweep = m_id.toStdString();
        const auto onRecorded = [&](const store::Job &) {
            logIfFailed(
                changeSweep(m_store, m_id, [&](Sweep &stored) { stored.trials[index].isRecorded = true; }));
        };
        SORTIE_TRY(startJob(m_context, std::move(plan), sweep.target,
                            {.transfer = {stop}, .onRecorded = onRecorded, .id = trial.job}));
        return {};
    }

    Result<void> collectLaunches()
    {
        for (auto launch = m_launches.begin(); launch != m_launches.end();) {
            if (!isReady(launch->second)) {
                ++launch;
                continue;
            }
            const Result<void> launched = launch->second.get();
            launch = m_launches.erase(launch);
            m_nextCheck = {};
            SORTIE_TRY(launched ? noteSuccess() : noteRefusal(launched.error()));
        }
        return {};
    }

    Result<void> noteSuccess()
    {
        m_errors = 0;
        m_pause = 0s;
        return say({});
    }

    /// Its trial goes back to the queue in checkTrial().
    Result<void> noteRefusal(const Error &error)
    {
        if (error.code == ErrorCode::Cancelled || Clock::now() < m_nextTry)
            return {};
        m_pause = std::clamp(2 * m_pause, 1s, 120s);
        m_nextTry = Clock::now() + m_pause;
        const bool isFull = error.code == ErrorCode::NoCapacity || error.code == ErrorCode::OverQuota ||
                            error.code == ErrorCode::Busy;
        const bool mayPass =
            jobs::isConnectionProblem(error) || store::isFailure(error) || (isFull && !m_followed.isEmpty());
        if (mayPass || ++m_errors < mostErrors)
            return say(Tr::tr("The next trial could not start, and will be tried again.") + ' ' +
                       error.message);
        return change([&](Sweep &sweep) {
            sweep.reason = EndReason::LaunchFailed;
            sweep.message = Tr::tr("No further trial could start.") + ' ' + error.message;
        });
    }

    Result<void> say(const Message &message)
    {
        return change([&](Sweep &sweep) { sweep.message = sweep.reason.empty() ? message : sweep.message; });
    }

    Result<void> checkTrials(const std::stop_token &stop)
    {
        for (int index = 0; index < m_sweep.trials.size(); ++index) {
            if (m_sweep.trials.at(index).isLive() && !m_launches.contains(index))
                SORTIE_TRY(checkTrial(index, stop));
        }
        m_nextCheck = Clock::now() + 5s;
        return {};
    }

    Result<void> checkTrial(int index, const std::stop_token &stop)
    {
        const QString id = m_sweep.trials.at(index).job;
        SORTIE_LET(job, m_store.findJob(id));
        // The ranking needs the last of the curves, unless they are out of reach.
        if (job && (!job->isFinished() || (!job->hasJournal && !isTroubled(id)))) {
            if (m_sweep.state == Sweep::State::Cancelling && m_cancelled.insert(id).second)
                logIfFailed(jobs::cancel(m_context, *job, stop)); // Else the watch delivers it.
            follow(*job);
            return {};
        }
        m_followed.remove(id);
        SORTIE_LET(next, job ? attemptAfter(m_store, *job) : std::optional(QString()));
        if (!next)
            return m_sweep.state == Sweep::State::Cancelling ? forbidRetry(*job) : Result<void>();
        if (next->isEmpty())
            return endTrial(index, job ? &*job : nullptr);
        m_updates.release();
        return change([&](Sweep &sweep) { passOn(sweep.trials[index], *job, *next); });
    }

    Result<void> forbidRetry(store::Job job) const
    {
        return std::exchange(job.request.attempt.retriesLeft, 0) == 0
                   ? Result<void>()
                   : m_store.saveRequest(job.id, job.request);
    }

    /// `ended` is null if the trial's job is not in the store.
    Result<void> endTrial(int index, const store::Job *ended)
    {
        const QString id = m_sweep.trials.at(index).job;
        SORTIE_TRY(change([&](Sweep &sweep) { settle(sweep, index, ended); }));
        // A launch that came to nothing is no trial. The sweep's message tells of it.
        if (m_sweep.trials.at(index).job != id &&
            (!ended || (ended->status.startedAt == 0 && ended->cost() == 0))) {
            logIfFailed(m_store.removeJob(id));
            removeTree(jobs::jobFolder(id).toStdString());
        }
        return {};
    }

    void follow(const store::Job &job)
    {
        // A watch leaves a job alone after a problem that is not the connection's, so it is reminded.
        const auto since = m_followed.constFind(job.id);
        if (since != m_followed.cend() && (!isTroubled(job.id) || Clock::now() - *since < 5min))
            return;
        m_followed.insert(job.id, Clock::now());
        const auto [entry, isNew] = m_machines.try_emplace(job.targetId(), job.targetId());
        jobs::Watch &watch = entry->second.watch;
        watch.add(job);
        if (isNew)
            entry->second.thread = std::jthread([this, &watch](const std::stop_token &stop) {
                watch.run(m_context,
                          {[this] { m_updates.release(); }, std::bind_front(&Driver::noteProblem, this)},
                          stop);
            });
    }

    /// On a watch's thread.
    void noteProblem(const QString &id, const std::optional<Error> &problem)
    {
        const std::scoped_lock lock(m_mutex);
        if (problem)
            m_troubled.insert(id);
        else
            m_troubled.remove(id);
    }

    bool isTroubled(const QString &id)
    {
        const std::scoped_lock lock(m_mutex);
        return m_troubled.contains(id);
    }

    jobs::Context &m_context;
    const store::Store &m_store;
    const QString m_id;
    Sweep m_sweep;
    int m_errors = 0; ///< In a row.
    std::chrono::seconds m_pause{0};
    Clock::time_point m_nextTry;
    Clock::time_point m_nextCheck;
    QHash<QString, Clock::time_point> m_followed; ///< The live trials' jobs.
    std::set<QString> m_cancelled;
    std::mutex m_mutex;
    QSet<QString> m_troubled; ///< Jobs that cannot be followed just now.
    std::counting_semaphore<> m_updates{0};
    std::stop_source m_stopLaunches;
    // These come last, so that their threads end before the rest goes.
    std::map<TargetId, Machine> m_machines;
    std::map<int, std::future<Result<void>>> m_launches; ///< By trial.
};

} // namespace

Result<bool> driveSweeps(jobs::Context &context, const std::stop_token &stop)
{
    std::map<QString, std::future<void>> drivers;
    bool hasWorked = false;
    QList<Error> failures;
    const auto isDriven = [&](const QString &id) { return drivers.contains(id); };
    do {
        std::erase_if(drivers, [](const auto &driver) { return isReady(driver.second); });
        // A new sweep shows by its folder, which saves reading all the old ones again.
        if (hasWorked &&
            std::ranges::all_of(QDir(sweepFolder({})).entryList(QDir::Dirs | QDir::NoDotAndDotDot), isDriven))
            continue;
        failures.clear();
        if (const auto sweeps = Sweeps(context.store()).all(&failures)) {
            for (const Sweep &sweep : *sweeps) {
                if (!sweep.isFinished() && !isDriven(sweep.id))
                    drivers[sweep.id] =
                        std::async(std::launch::async, [&, id = sweep.id] { Driver(context, id).run(stop); });
            }
        } else {
            failures.append(sweeps.error());
        }
        if (!failures.isEmpty() && !drivers.empty()) // The pass lasts as long as they do.
            prepareRetry(context.store(), failures.first());
        hasWorked |= !drivers.empty();
    } while (!drivers.empty() && sleepFor(500ms, stop));
    return outcomeOf(hasWorked, failures);
}

} // namespace sortie::core
