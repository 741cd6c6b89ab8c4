#include "workflows/retries/retries.h"

#include "base/wait.h"
#include "jobs/follow.h"
#include "jobs/rentedjobs.h"
#include "jobs/supervision.h"
#include "plan/snapshot.h"
#include "platform/files.h"
#include "protocol/uploadfolders.h"
#include "store/localfiles.h"
#include "support/paths.h"
#include "support/text.h"
#include "targets/cloud/pace.h"
#include "workflows/launch/launch.h"
#include "workflows/retries/checkpoints.h"

#include <thread>

namespace sortie::app {

using namespace protocol;
using namespace std::chrono_literals;
using store::Job;

namespace {

const QString recordKind = QStringLiteral("retries");

/// A job's attempts. The record has the first one's id, and lasts until the last one has ended.
struct Chain {
    QString id;
    QString target;
    Consent consent;
    QStringList attempts; ///< Each is noted before it is launched.
    QString checkpoint;   ///< On this computer.
    double checkedAt = 0; ///< For a new checkpoint.

    [[nodiscard]] QString snapshot() const { return paths::data() + "/snapshots/" + id; }
};

QList<Chain> chainsIn(const store::Store &store)
{
    QList<Chain> chains;
    for (const QJsonObject &record : store.records(recordKind).valueOr({}))
        chains.append({record["id"].toString(), record["target"].toString(),
                       Consent::fromJson(record["consent"].toObject()),
                       record["attempts"].toVariant().toStringList(), record["checkpoint"].toString(),
                       record["checkedAt"].toDouble()});
    return chains;
}

Result<void> note(const store::Store &store, const Chain &chain, const char *key, const QJsonValue &value)
{
    return store.changeRecord(recordKind, chain.id, [&](QJsonObject &record) {
        if (!record.isEmpty())
            record[key] = value;
    });
}

void close(const store::Store &store, const Chain &chain)
{
    removeTree(chain.snapshot().toStdString());
    logIfFailed(store.changeRecord(recordKind, chain.id, [](QJsonObject &record) { record = {}; }));
}

template <typename Work>
bool forEachChain(const store::Store &store, Work work)
{
    const QList<Chain> chains = chainsIn(store);
    std::vector<std::jthread> threads;
    threads.reserve(std::size_t(chains.size()));
    for (const Chain &chain : chains)
        threads.emplace_back(work, chain);
    return !chains.isEmpty();
}

Result<void> keepCheckpoint(jobs::Context &context, const Chain &chain, const Job &job,
                            const std::stop_token &stop)
{
    SORTIE_TRY(note(context.store(), chain, "checkedAt", unixTime()));
    SORTIE_LET(path, fetchCheckpoint(context, job, chain.checkpoint, stop));
    if (path.isEmpty())
        return {};
    SORTIE_TRY(note(context.store(), chain, "checkpoint", path));
    if (chain.checkpoint.startsWith(jobs::jobFolder(job.id) + '/')) // An earlier attempt keeps its own.
        removeTree(folderOfCheckpoint(chain.checkpoint).toStdString());
    return {};
}

/// Its machine is gone, and this is all that there is of its work.
void keepAsOutput(const store::Store &store, const Chain &chain, const Job &job)
{
    if (job.status.outputCount == 0 && job.request.uploads.empty() &&
        chain.checkpoint.startsWith(jobs::jobFolder(job.id) + '/'))
        logIfFailed(jobs::adoptAsOutputs(store, job, folderOfCheckpoint(chain.checkpoint)));
}

Result<Plan> planNext(const store::Store &store, const Chain &chain, const Job &last,
                      const std::stop_token &stop)
{
    spec::ParamValues params;
    for (const auto &[name, value] : last.request.params)
        params.insert(toQt(name), toQt(value));
    SORTIE_LET(plan, planSnapshot(chain.snapshot(), last.specPath, params, stop));
    plan.consent = chain.consent;
    plan.request.sweep = last.request.sweep;
    plan.request.gitCommit = last.request.gitCommit;
    plan.request.variables[firstAttemptVariable] = chain.id.toStdString();
    plan.request.attempt = {last.request.attempt.number + 1, last.request.attempt.retriesLeft - 1,
                            last.request.id};
    double &budget = plan.spec.job.budget;
    budget = last.request.billing.budget * last.request.node.count;
    if (budget > 0) {
        budget -= store.job(last.id).valueOr(last).cost();
        if (budget <= 0)
            return makeError(ErrorCode::Failed, Tr::tr("job.budget is used up."));
    }
    SORTIE_TRY(addCheckpoint(plan, chain.checkpoint, "inputs/resume-" + chain.id.toStdString(), stop));
    return std::move(plan);
}

Result<void> launchNext(jobs::Context &context, Chain chain, const Job &last, const std::stop_token &stop)
{
    const store::Store &store = context.store();
    if (const QString newer = newerCheckpointInBucket(last, chain.checkpoint, stop); !newer.isEmpty()) {
        chain.checkpoint = newer;
        SORTIE_TRY(note(store, chain, "checkpoint", newer));
    }
    SORTIE_LET(plan, planNext(store, chain, last, stop));
    if (chain.attempts.last() == last.id) {
        chain.attempts.append(newJobId());
        SORTIE_TRY(note(store, chain, "attempts", QJsonArray::fromStringList(chain.attempts)));
    }
    const Result<Job> next =
        launch(context, std::move(plan), chain.target, {.transfer = {stop}, .id = chain.attempts.last()});
    // A failure after it was recorded is that attempt's own.
    return next || store.job(chain.attempts.last()) ? Result<void>() : next.error();
}

void giveUp(const store::Store &store, const Chain &chain, Job last, const Error &error)
{
    last = store.job(last.id).valueOr(last);
    last.request.attempt.retriesLeft = 0;
    last.status.message = Tr::tr("The machine was taken back, and the job could not go on: %1")
                              .arg(messageOf(error))
                              .toStdString();
    logIfFailed(store.saveRequest(last.id, last.request));
    logIfFailed(store.saveStatus(last.id, last.status));
    close(store, chain);
}

/// The latest attempt that is in the store: a kill may have come between noting one and launching it.
Result<Job> latestAttempt(const store::Store &store, const Chain &chain)
{
    const Result<Job> job = store.job(chain.attempts.last());
    return job || chain.attempts.size() < 2 ? job : store.job(chain.attempts[chain.attempts.size() - 2]);
}

void advance(jobs::Context &context, const Chain &chain, const std::stop_token &stop)
{
    const store::Store &store = context.store();
    Result<Job> last = latestAttempt(store, chain);
    if (!last)
        return last.error().code == ErrorCode::NotFound ? close(store, chain) : void();
    if (last->status.state == JobState::Uploading) // It ends here if its launch has died.
        logIfFailed(jobs::follow(context, last->id,
                                 {jobs::Following::Until::CaughtUp, true, jobs::Asking::Never, stop}));
    if (!last->isFinished())
        return;
    if (!isRetried(*last) && last->status.state == JobState::Failed) {
        // A provider may report a pre-emption some time after it has shut the machine down.
        last->status = jobs::withProvidersWord(store, *last, last->status, stop);
        logIfFailed(store.saveStatus(last->id, last->status));
        if (!isRetried(*last) && unixTime() < last->status.endedAt + rental::pacedSeconds(2min))
            return void(sleepFor(rental::paced(10s), stop));
    }
    if (last->status.reason == jobs::preemptedReason)
        keepAsOutput(store, chain, *last);
    if (!isRetried(*last))
        return close(store, chain);
    if (last->status.reason == "no_capacity" &&
        unixTime() < last->status.endedAt + rental::pacedSeconds(5min))
        return;
    if (const Result<void> launched = launchNext(context, chain, *last, stop);
        !launched && !stop.stop_requested())
        giveUp(store, chain, *last, launched.error());
}

} // namespace

Result<void> provideForRetries(const store::Store &store, Launch &launch, const QString &target)
{
    const Plan &plan = launch.plan;
    JobRequest &leader = launch.nodes.front().request;
    const QString id = toQt(leader.id);
    leader.billing.budget =
        plan.spec.job.budget / double(launch.nodes.size()); // Passed on even if no machine is had.
    if (plan.spec.job.retries > 0 && leader.attempt.number == 1 && leader.service.port == 0 &&
        plan.workspace) {
        leader.attempt.retriesLeft = plan.spec.job.retries;
        SORTIE_TRY(store.changeRecord(recordKind, id, [&](QJsonObject &record) {
            record = {{"id", id},
                      {"target", target},
                      {"consent", plan.consent.toJson()},
                      {"attempts", QJsonArray{id}}};
        }));
        SORTIE_TRY(saveSnapshot(plan, Chain{id}.snapshot()));
    }
    return store.saveRequest(id, leader);
}

bool keepCheckpoints(jobs::Context &context, const std::stop_token &stop)
{
    return forEachChain(context.store(), [&](const Chain &chain) {
        const Result<Job> job = context.store().job(chain.attempts.last());
        if (job && job->status.state == JobState::Running && !job->isFinished() &&
            unixTime() > chain.checkedAt + rental::pacedSeconds(30s))
            logIfFailed(keepCheckpoint(context, chain, *job, stop));
    });
}

bool retryJobs(jobs::Context &context, const std::stop_token &stop)
{
    return forEachChain(context.store(), [&](const Chain &chain) { advance(context, chain, stop); });
}

bool isRetried(const Job &job)
{
    const Attempt &attempt = job.request.attempt;
    const std::string &reason = job.status.reason;
    return job.status.state == JobState::Failed && attempt.retriesLeft > 0 &&
           (reason == jobs::preemptedReason ||
            (attempt.number > 1 && (reason == "no_capacity" || reason == "launch_interrupted")));
}

std::optional<QString> attemptAfter(const store::Store &store, const Job &job)
{
    if (job.status.state != JobState::Failed)
        return QString();
    for (const Chain &chain : chainsIn(store)) {
        if (const qsizetype place = chain.attempts.indexOf(job.id); place >= 0) {
            const QString next = chain.attempts.value(place + 1);
            return store.job(next) ? std::optional(next) : std::nullopt;
        }
    }
    // The later attempts may all have ended.
    const QList<Job> all =
        isRetried(store.job(job.id).valueOr(job)) ? store.jobs().valueOr({}) : QList<Job>();
    const auto next = std::ranges::find(all, job.request.id,
                                        [](const Job &other) { return other.request.attempt.previous; });
    return next == all.end() ? QString() : next->id;
}

Result<Job> awaitNextAttempt(const store::Store &store, const Job &job, const std::stop_token &stop)
{
    ensureSupervisor();
    std::optional<QString> next = attemptAfter(store, job);
    while (!next && sleepFor(200ms, stop))
        next = attemptAfter(store, job);
    if (next && !next->isEmpty())
        return store.job(*next);
    return Error{ErrorCode::Failed, store.job(job.id).valueOr(job).status.message};
}

} // namespace sortie::app
